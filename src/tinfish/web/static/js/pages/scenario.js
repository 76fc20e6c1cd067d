// A scenario's briefing, and the choices that start a game of it.

import { get, post, url } from "../api.js";
import { Chart } from "../chart/chart.js";
import { fill, h, stylesheet } from "../dom.js";
import { engineNotice } from "../engine_notice.js";
import { history, paragraphs, printing, sideBriefing } from "../game/briefing.js";
import { redFirst } from "../game/ships.js";
import { attempt, button, capital, confirmed, counted, field, problems, segmented, select, showProblem } from "../parts.js";
import { whenSaved } from "../saved_files.js";
import { latest, recall, remember } from "../tools/controls.js";
import { newerFiguresNotice } from "../tools/newer-figures.js";

await Promise.all([stylesheet("home"), stylesheet("game"), stylesheet("sea"), stylesheet("night")]);

/** @import {Briefing, View} from "../game/types.js" */
/** @typedef {{scenario: Briefing, view: View | null, carried: string, players: string[], temperaments: string[], house_rules: string[], finished: import("./home.js").Saved[]}} Offer */
/** @typedef {import("../parts.js").Choice} Choice */

/** @type {Record<string, [label: string, says: string]>} */
const WAYS = {
  solo: ["Against the computer", "You command one side, on the chart."],
  pair: ["Two players", "Take turns at this screen, or invite each side to its own."],
  umpire: ["Two players and an umpire", "This screen is the umpire's, and shows every ship. Invite each side to its own."],
  table: ["On a real table", "You move the models and measure. Tinfish keeps the logs and settles each attack."],
  watch: ["Watch", "The computer commands both sides."],
};
/** What is different under fog of war. @type {Record<string, string>} */
const IN_FOG = {
  solo: "You command one side, and see only what it has sighted.",
  pair: "Each sees only their own side's picture. Hand this screen over behind a curtain, or invite each side to its own.",
};
const CARRIED = "Ships keep their damage. Lost boats are replaced.";
const SEATS = ["first", "second"];
/** @type {Record<string, string>} */
const PLAYERS = {
  captain: "Captain, as the scenario has it",
  admiral: "Admiral: thinks ahead",
  random: "Random: anything goes",
};

/** @param {Offer} offer @param {URLSearchParams} query */
function startForm({ scenario, players, temperaments, house_rules: houseRules, finished }, query) {
  /** @type {Choice[]} */
  const officers = [
    ...players.map((name) => /** @type {Choice} */ ([name, PLAYERS[name] ?? capital(name)])),
    ...temperaments.map((name) => /** @type {Choice} */ ([name, `Captain, ${name}`])),
  ];
  const commanders = scenario.sides.map((side, number) =>
    field(`Computer for ${side.name}`, select(`player${number}`, officers, "captain")),
  );
  const own = segmented(
    "You command",
    "side",
    scenario.sides.map((side, number) => /** @type {Choice} */ ([String(number), side.name])),
    "0",
  );
  const earlier = finished.map((game) => /** @type {Choice} */ ([game.id, `${game.title}, ${whenSaved(game.saved)}`]));
  const ways = Object.entries(WAYS).filter(([way]) => scenario.fog || way !== "umpire");
  const offeredWay = ways.find(([way]) => way === query.get("way"))?.[0] ?? "solo";
  const atTable = offeredWay === "table";
  const realDice = query.has("dice") ? query.get("dice") === "real" : atTable;
  const tableRules = `table.rules.${scenario.rules}`;
  const offeredRules = query.get("rules") ?? (atTable ? recall(tableRules) : null) ?? "";
  const engine = engineNotice();
  const [says, start] = [h("p", "hint"), h("button", "primary start", "Start the game")];
  const form = h(
    "form",
    { class: "card framed stack", onchange: refresh, onsubmit: submit },
    h("h2", null, "Play it"),
    h(
      "div",
      "stack tight ways-to-play",
      segmented(
        "How",
        "way",
        ways.map(([way, [label]]) => /** @type {Choice} */ ([way, label])),
        offeredWay,
      ),
      says,
    ),
    own,
    commanders,
    engine.notice,
    segmented(
      "Dice",
      "dice",
      [
        ["tinfish", "Tinfish rolls"],
        ["real", "Real dice"],
      ],
      realDice ? "real" : "tinfish",
    ),
    houseRules.length > 0 &&
      field("House rules", select("rules", [["", "None"], ...houseRules], offeredRules)),
    earlier.length > 0 &&
      field(
        "Campaign: go on from",
        select("after", [["", "A fresh start"], ...earlier], query.get("after") ?? ""),
        h("span", "carried", CARRIED),
      ),
    problems(),
    start,
  );
  /** @param {string} name */
  const value = (name) => String(new FormData(form).get(name) ?? "");

  function refresh() {
    const way = value("way");
    says.textContent = (scenario.fog && IN_FOG[way]) || WAYS[way][1];
    own.hidden = way !== "solo";
    commanders.forEach(
      (each, side) => (each.hidden = !(way === "watch" || (way === "solo" && value("side") !== String(side)))),
    );
    engine.showIf(commanders.some((each, side) => !each.hidden && value(`player${side}`) === "admiral"));
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const chosen = commanders.map((each, side) => (each.hidden ? "" : value(`player${side}`)));
    const asked = {
      scenario: scenario.id,
      table: value("way") === "table",
      players: chosen,
      every_roll: value("dice") === "real",
      rules: value("rules"),
      after: value("after"),
    };
    const screen = value("way") === "umpire" ? "/umpire" : "";
    start.disabled = true;
    fill(
      start,
      h("span", "spinner"),
      chosen.includes("admiral") ? "The admiral is thinking…" : "Setting out…",
    );
    const game = await attempt(form, () => post("/api/games", asked));
    if (game && asked.table) remember(tableRules, asked.rules);
    start.disabled = false;
    fill(start, "Start the game");
    if (game && form.isConnected) location.hash = `#/game/${game.id}${screen}`;
  }

  refresh();
  return form;
}

/** Under fog of war each side has a kit of its own. @param {Briefing} scenario @returns {Parameters<typeof printing>[0]} */
function kits({ id, fog, sides }) {
  const path = `/api/print/scenario/${encodeURIComponent(id)}`;
  if (!fog) return [["Print the whole kit", path]];
  const readers = [...sides.map((side, number) => [`the kit for ${side.name}`, SEATS[number]]), ["the umpire's kit", "umpire"]];
  return readers.map(([whose, seat]) => [`Print ${whose}`, path, undefined, seat]);
}

/** The opening chart, and the briefing of each side that is shown. @param {Element} place @param {Offer} offer @param {number[]} sides @param {Element | null} [tools] */
function showForces(place, { scenario, view }, sides, tools = null) {
  const chart = new Chart();
  const briefings = sides.map((side) => sideBriefing(scenario.sides[side], side));
  fill(place, tools, view && chart.element, h("div", "sides", briefings), history(scenario));
  if (view) chart.show(view);
}

/** Under fog of war nothing of either side is fetched until it is asked for, and a change of side hides it again. @param {Element} place @param {Briefing} scenario @param {HTMLFormElement} form @param {(seat: string) => Promise<Offer>} offerFor */
function sealOrders(place, scenario, form, offerFor) {
  let sealings = 0;
  /** @param {string} seat @param {number[]} sides */
  async function open(seat, sides) {
    const wanted = sealings;
    const offer = await offerFor(seat);
    if (wanted === sealings) showForces(place, offer, sides, h("div", "row", button("Hide the orders", seal, "small")));
  }
  const warning = "It shows the ships and places of both sides, and what really happened. A player who looks cannot forget it.";
  const showAll = async () => (await confirmed("Show both sides?", warning, "Show everything")) && open("umpire", [0, 1]);
  function seal() {
    sealings++;
    const chosen = new FormData(form);
    const sides = chosen.get("way") === "solo" ? [Number(chosen.get("side"))] : [0, 1];
    const buttons = sides.map((side) => button(`Read the orders for ${scenario.sides[side].name}`, () => open(SEATS[side], [side])));
    const says = "This battle has fog of war. Each side knows only its own ships and what it has been told, so choose your side before you read its orders.";
    fill(place, h("section", { class: "card stack tight", "data-problems": true }, h("h3", null, "Sealed orders"), h("p", null, says), h("div", "row", buttons, button("Show both sides", showAll, "quiet")), problems()));
  }
  form.addEventListener("change", (event) => ["way", "side", "after", "rules"].includes(/** @type {HTMLInputElement} */ (event.target).name) && seal());
  seal();
}

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, { path, query, signal }) {
  /** @type {Offer} */
  const offer = await get(url("/api/briefing", { scenario: path.join("/") }), signal);
  const { scenario } = offer;
  const forces = h("div", "stack");
  const form = startForm(offer, query);
  const houseRules = () => String(new FormData(form).get("rules") ?? "") || undefined;
  const change = h("a", null, "Change this battle");
  const keepChoices = () => {
    const { way, dice, rules } = Object.fromEntries(new FormData(form));
    change.href = url("#/setup", { from: scenario.id, way, dice, rules });
  };
  form.addEventListener("change", keepChoices);
  keepChoices();
  const kit = h(
    "section",
    { class: "card stack tight", "data-problems": true },
    h("h3", null, "For the table"),
    h("p", "muted small", "The briefing, every ship's log and all else that this scenario needs, as one PDF."),
    printing(kits(scenario), houseRules),
    change,
    h("a", { href: `#/bench/simulate?scenario=${encodeURIComponent(scenario.id)}` }, "See how even it is"),
    scenario.fog && h("p", "hint", "The umpire's kit and the Set up page show the forces of both sides."),
    problems(),
  );
  root.classList.toggle("red-first", redFirst(scenario.sides));
  document.title = `${scenario.title} · Tinfish`;
  fill(
    root,
    h(
      "div",
      "dossier",
      h(
        "header",
        "stack tight",
        h("p", "eyebrow", [scenario.date, counted(scenario.turns, "turn")].filter(Boolean).join(" · ")),
        h("h1", null, scenario.title),
        h("div", "story", paragraphs(scenario.briefing)),
      ),
      h("aside", "stack", newerFiguresNotice(scenario.id), form, kit),
      forces,
    ),
  );
  const after = () => String(new FormData(form).get("after") ?? "");
  /** @type {(seat?: string) => Promise<Offer>} */
  const offerFor = (seat) => get(url("/api/briefing", { scenario: scenario.id, seat, after: after(), rules: houseRules() }), signal);
  if (scenario.fog) sealOrders(forces, scenario, form, offerFor);
  else showForces(forces, offer, [0, 1]);

  const followOn = latest(
    offerFor,
    (following) => {
      form.querySelector(".carried")?.replaceChildren(capital(following.carried || CARRIED));
      if (!scenario.fog) showForces(forces, following, [0, 1]);
    },
    (problem) => showProblem(form, problem),
  );
  for (const each of form.querySelectorAll('[name="after"], [name="rules"]')) each.addEventListener("change", followOn);
  if (after() || houseRules()) await followOn();
}
