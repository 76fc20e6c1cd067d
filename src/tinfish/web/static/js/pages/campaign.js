// One campaign's ledger: contacts, battles, forces, standings and the log.

import { Problem, download } from "../api.js";
import { battleSections } from "../campaign/battles.js";
import { sideSection } from "../campaign/forces.js";
import { openForm } from "../campaign/forms.js";
import { logSection } from "../campaign/log.js";
import { OpenCampaign } from "../campaign/open.js";
import { fill, h, stylesheet } from "../dom.js";
import { printing } from "../game/briefing.js";
import { phaseButton } from "../game/phase_button.js";
import { redFirst } from "../game/ships.js";
import { attempt, button, eventLog, field, problems, table } from "../parts.js";

await Promise.all(["game", "tools", "tapping", "campaign"].map(stylesheet));

/** @import {Form, Standing} from "../campaign/types.js" */

const isFirst = (/** @type {Form} */ form) => ["Contacts", "Battles", "Time"].includes(form.group) && !["year", "points"].includes(form.verb);
/** These have their buttons beside what they act on. */
const ELSEWHERE = ["result", "cancel", "decide", "add", "pool", "deploy"];
/** @type {[keyof Standing, string][]} */
const FIGURES = [
  ["points", "Points"],
  ["for_sinking", "For sinking"],
  ["for_damage", "For damage"],
  ["awarded", "Awarded"],
  ["victories", "Victories"],
  ["ships_lost", "Ships lost"],
  ["boats_lost", "Boats lost"],
];

/** @param {OpenCampaign} campaign */
function actions(campaign) {
  const forms = campaign.state.forms.filter((form) => !ELSEWHERE.includes(form.verb));
  const opener = (/** @type {Form} */ form) =>
    button(form.title, () => openForm(campaign, form.verb), { class: form.rolls ? "primary" : null, title: form.says, "data-key": form.verb });
  const isTyping = document.activeElement?.getAttribute("data-key") === "typed"; // and may have another line to type
  const umpire = campaign.state.view.seat === null;
  return h(
    "section",
    { class: "stack tight", "data-problems": true },
    h(
      "div",
      "row",
      forms.filter(isFirst).map(opener),
      umpire && phaseButton("Next turn", () => campaign.enter({ verb: "next" }), { "data-key": "next-turn" }),
      umpire && phaseButton("Undo", () => campaign.enter({ line: "undo" }), { class: "quiet", "data-key": "undo" }),
    ),
    h("details", { open: isTyping }, h("summary", null, "More"), h("div", "stack tight", h("div", "row", forms.filter((form) => !isFirst(form)).map(opener)), typedLine(campaign))),
    problems(),
  );
}

/** @param {OpenCampaign} campaign */
function typedLine(campaign) {
  const input = h("input", { type: "text", name: "typed", autocomplete: "off", autocapitalize: "off", "data-key": "typed" });
  const form = h("form", { class: "campaign-change", onsubmit }, field("Or type a line", input), h("button", null, "Enter"), problems());
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt(form, () => campaign.enter({ line: input.value }));
  }
  return form;
}

/** @param {OpenCampaign} campaign */
function standings({ state: { view } }) {
  const figures = FIGURES.filter(([key]) => key !== "boats_lost" || view.rules === "mtb");
  const rows = figures.map(([key, label]) => [label, ...view.standings.map((each) => each[key])]);
  return view.standings.length > 0 && h("section", { class: "card stack tight", "aria-label": "Standings" }, h("h2", null, "Standings"), table([h("span", "unseen", "Figure"), ...view.standings.map((each) => each.side)], rows));
}

/** @param {OpenCampaign} campaign */
function paper(campaign) {
  const { sides, seat } = campaign.state.view;
  const own = sides.filter((_, number) => (seat ?? number) === number);
  const sheets = own.map(({ name }) => /** @type {[string, string, undefined, any]} */ ([`Print ${name}’s logs`, campaign.route("/print"), undefined, name]));
  return h(
    "section",
    { class: "card stack tight", "data-problems": true },
    h("h2", null, "For next week"),
    printing(sheets),
    h(
      "div",
      "row",
      button("The fleet as a spreadsheet", () => download(campaign.address("/sheet"))),
      button("Download the campaign", () => download(campaign.route("/file"))),
    ),
    problems(),
  );
}

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, { path, query, signal }) {
  const campaign = new OpenCampaign(path[0] ?? "", query.get("seat") ?? "", signal, draw);
  const told = h("div", { class: "campaign-told", role: "status" });
  /** @type {unknown} */
  let lastTold = campaign.told;

  const toOperation = () => location.replace(`#/operation/${encodeURIComponent(path[0] ?? "")}`);

  function draw() {
    const { view } = campaign.state;
    if ("operation" in view) return toOperation();
    document.title = `${view.title} · Tinfish`;
    root.classList.toggle("red-first", redFirst(view.sides));
    const when = [`Turn ${view.turn}`, `day ${view.day}`, view.year].filter(Boolean).join(" · ");
    const sides = [0, 1].filter((side) => (view.seat ?? side) === side);
    fill(
      root,
      h(
        "div",
        "stack campaign",
        h("header", null, h("p", "eyebrow", h("a", { href: "#/campaigns" }, "Campaigns"), ` · ${when}`), h("h1", null, view.title)),
        actions(campaign),
        told,
        battleSections(campaign),
        h("div", "columns", sides.map((side) => sideSection(campaign, side))),
        h("div", "columns", logSection(campaign), h("div", "stack", standings(campaign), paper(campaign))),
      ),
    );
    if (lastTold === (lastTold = campaign.told)) return;
    // A contact's working can be several screens long, so what came of it goes first.
    const [outcome, working] = [true, false].map((first) => campaign.told.filter((event) => (event.kind === "outcome") === first));
    fill(told, campaign.told.length > 0 && h("div", "card framed", eventLog([...outcome, ...working])));
    told.scrollIntoView({ block: "nearest" });
  }

  // A game may have ended, or a line have been entered, in another tab.
  document.addEventListener("visibilitychange", () => document.hidden || attempt(null, () => campaign.refresh()), { signal });
  // An operation for two players is shown to nobody until a side is named.
  await campaign.refresh().catch((error) => (error instanceof Problem && error.errors[0]?.field === "side" ? toOperation() : Promise.reject(error)));
  const game = query.get("result");
  if (!game) return;
  history.replaceState(null, "", location.hash.split("?")[0]); // so that a reload after an undo does not take it again
  await attempt(null, () => campaign.enter({ verb: "result", values: { game } }));
}
