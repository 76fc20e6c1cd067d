// The saved campaigns, and starting an operation or a ledger.

import { get, post } from "../api.js";
import { fill, h, stylesheet } from "../dom.js";
import { operationForm } from "../operation/starting.js";
import { attempt, counted, field, fileButton, problems, segmented, select } from "../parts.js";
import { opening, savedFile, takeIn, whenSaved } from "../saved_files.js";

await stylesheet("home");

/**
 * @typedef {{id: string, title: string, saved: number, fault?: string, recoverable?: boolean, turn: number, day: number,
 *   battles: number}} Saved
 * @typedef {{campaigns: Saved[], rule_sets: {name: string, title: string, lists: string[]}[], house_rules: string[]}} Offer
 */

/** @param {Saved} campaign @param {() => unknown} refresh */
function savedCampaign(campaign, refresh) {
  const { id, saved, turn, day, battles } = campaign;
  const facts = [`Turn ${turn}, day ${day}`, battles > 0 && `${counted(battles, "battle")} to play`, whenSaved(saved), `${id}.campaign`];
  return savedFile("campaign", campaign, { facts, opens: "Open" }, refresh);
}

const USUAL_SIDES = ["Britain", "Germany"];

/** @param {Offer} offer */
function ledgerForm({ rule_sets: ruleSets, house_rules: houseRules }) {
  /** @param {string} name @param {string} [placeholder] */
  const text = (name, placeholder) => h("input", { type: "text", name, placeholder, autocomplete: "off", maxlength: 80 });
  const [byRules, start] = [h("div", "fields"), h("button", "primary", "Start the ledger")];
  const form = h(
    "form",
    { class: "card framed stack", onsubmit },
    h("h2", null, "Keep a ledger"),
    h("p", "muted", "For an operational game on your own board. Tinfish keeps the forces, bases, damage and points, settles contacts, and sets up the battles."),
    segmented("Rules", "what", ruleSets.map(({ name, title }) => /** @type {const} */ ([name, title])), ruleSets[0].name, drawChoices),
    h("div", "fields", field("One side", text("sides", USUAL_SIDES[0])), field("The other side", text("other", USUAL_SIDES[1])), field("Title", text("title"))),
    byRules,
    h("p", "hint", "One list may hold both sides, and then gives their names. Add lists on the ", h("a", { href: "#/ships" }, "Ships"), " page, or add ships later."),
    problems(),
    start,
  );

  /** @param {string} rules */
  function drawChoices(rules) {
    const lists = [/** @type {const} */ (["", "None"]), ...(ruleSets.find((each) => each.name === rules)?.lists ?? [])];
    const years = Array.from({ length: 7 }, (_, place) => String(1939 + place));
    fill(
      byRules,
      rules === "mtb" && field("Year", select("year", years, "1942")),
      lists.length > 1 && [field("Ship list", select("ships", lists)), field("The other side’s list", select("against", lists))],
      houseRules.length > 0 && field("House rules", select("rules", [["", "None"], ...houseRules])),
    );
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const { sides, other, ...rest } = Object.fromEntries(new FormData(form));
    // A box that is left empty means what it shows, unless a ship list can give the names.
    const names = [sides, other].map((name, side) => String(name).trim() || (rest.ships ? "" : USUAL_SIDES[side]));
    start.disabled = true;
    await attempt(form, () => post("/api/campaigns", { ...rest, sides: names }).then(opening("campaign")));
    start.disabled = false;
  }

  drawChoices(ruleSets[0].name);
  return form;
}

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, visit) {
  /** @type {Offer} */
  const offer = await get("/api/campaigns", visit.signal);
  const rows = offer.campaigns.map((each) => savedCampaign(each, () => show(root, visit)));
  document.title = "Campaigns · Tinfish";
  fill(
    root,
    h(
      "div",
      "stack",
      h(
        "section",
        { class: "stack tight", "data-problems": true },
        h("div", "row spread", h("h1", null, "Campaigns"), fileButton("Open a campaign file…", ".campaign", (file) => takeIn("campaign", file))),
        problems(),
        rows.length > 0 && h("ul", "card saved", rows),
      ),
      await operationForm(offer.house_rules, visit.signal),
      ledgerForm(offer),
    ),
  );
}
