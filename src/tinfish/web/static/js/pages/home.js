// The front page: settle an attack, run a table or play; then the saved games and the scenarios.

import { get, pocket, post } from "../api.js";
import { backupSection } from "../backup.js";
import { fill, h, staticFile, stylesheet, svg } from "../dom.js";
import { invite } from "../game/invite.js";
import { flag, redFirst } from "../game/ships.js";
import { button, counted, dialog, fileButton, problems } from "../parts.js";
import { opening, savedFile, takeIn, whenSaved } from "../saved_files.js";

await Promise.all([stylesheet("home"), stylesheet("game")]);

/**
 * @typedef {{name: string, groups: {at: [number, number], heading: number, ships: number}[]}} SideCard
 * @typedef {{id: string, rules: string, title: string, date: string, briefing: string, turns: number, teaching: boolean,
 *   night: boolean, fog: boolean, sides: SideCard[]}} Card
 * @typedef {{id: string, title: string, saved: number, fault?: string, recoverable?: boolean,
 *   table: boolean, turn: number, turns: number,
 *   winner: string | null, computer: number[], sides: {name: string, score: number | null}[]}} Saved
 * @typedef {{name: string, title: string, credit: string}} RuleSet
 */

const RECENT = 4;
/** The words on one of the large buttons. @param {string} name @param {string} says */
const worded = (name, says) => [h("span", "name", name), h("span", "says", says)];

/** Somewhere, under fog of war. @param {number} side */
const unknown = (side) =>
  svg(
    "g",
    { class: `side-${side}`, transform: `translate(${side ? 230 : 90},${side ? 48 : 62})` },
    svg("circle", { class: "unknown", r: 32 }),
    svg("text", { y: 10 }, "?"),
  );

/** The two sides as they start, a mark for each ship. @param {Card} scenario */
function sketch({ sides, night, fog }) {
  const groups = sides.flatMap((side, number) => side.groups.map((group) => ({ ...group, side: number })));
  const [across, up] = [0, 1].map((axis) => {
    const [low, high] = [Math.min, Math.max].map((pick) => pick(...groups.map((group) => group.at[axis])));
    return (/** @type {number} */ place) => (high > low ? (place - low) / (high - low) - 0.5 : 0);
  });
  const marks = groups.map(({ at, heading, ships, side }) => {
    const count = Math.min(ships, groups.length > 4 ? 2 : 3);
    const line = Array.from({ length: count }, (_, place) =>
      svg("path", { d: `M0,${(place - (count - 1) / 2) * 17 - 7.5}c3,3 3,8 2,15h-4c-1,-7 -1,-12 2,-15z` }),
    );
    return svg(
      "g",
      {
        class: `side-${side}`,
        transform: `translate(${160 + across(at[0]) * 190},${55 - up(at[1]) * 54}) rotate(${heading})`,
      },
      line,
    );
  });
  const look = { class: night ? "sketch night" : "sketch", viewBox: "0 0 320 110", "aria-hidden": true };
  return svg("svg", look, fog ? [0, 1].map(unknown) : marks);
}

/** @param {Card} scenario */
function scenarioCard(scenario) {
  const { id, title, date, briefing, turns, teaching, night, fog, sides } = scenario;
  const facts = [teaching ? "Teaching game" : date, night && "night", fog && "fog of war", counted(turns, "turn")]
    .filter(Boolean)
    .join(" · ");
  const strengths = sides.map((side, number) =>
    h("span", null, flag(number), side.name, !fog && ` (${side.groups.reduce((sum, group) => sum + group.ships, 0)})`),
  );
  const words = [
    h("p", "eyebrow", facts),
    h("h3", null, title),
    h("p", "blurb", briefing),
    h("p", "row small strengths", strengths),
  ];
  return h(
    "a",
    { class: `card scenario${redFirst(sides) ? " red-first" : ""}`, href: `#/scenario/${encodeURIComponent(id)}` },
    sketch(scenario),
    h("div", null, words),
  );
}

/** @param {Saved} game @param {boolean} named whether to show its file's name @param {() => unknown} refresh */
function savedGame(game, named, refresh) {
  const { id, fault, table, turn, turns, winner, computer, sides } = game;
  const kind = fault ? "" : table ? "Real table" : ["Two players", "Against the computer", "Watched"][computer.length];
  const stands = winner ? (winner === "draw" ? "A draw" : `Won by ${winner}`) : `Turn ${Math.max(turn, 1)} of ${turns}`;
  const score = fault || sides.some((side) => side.score === null) ? "" : sides.map((side) => `${side.name} ${side.score}`).join(", ");
  const facts = [stands, score, kind, whenSaved(game.saved), named && `${id}.tinfish`];
  return savedFile("game", game, { facts, opens: winner ? "Review" : "Resume", finished: !!winner }, refresh);
}

/** @param {Card[]} scenarios @param {RuleSet[]} ruleSets */
function chooseForTable(scenarios, ruleSets) {
  /** @param {Card} scenario */
  const choice = ({ id, title, sides }) =>
    h("a", { class: "button start-with", href: `#/scenario/${encodeURIComponent(id)}?way=table` }, worded(title, sides.map((side) => side.name).join(" against ")));
  dialog(
    "Which battle is on the table?",
    ruleSets.map(({ name, title }) =>
      h("section", "stack tight", h("h3", null, title), scenarios.filter((each) => each.rules === name).map(choice)),
    ),
  );
}

/** The three things that people come for. @param {Card[]} scenarios @param {RuleSet[]} ruleSets @param {Saved} [latest] */
function hero(scenarios, ruleSets, latest) {
  /** @param {string} href @param {string} name @param {string} says */
  const link = (href, name, says) => h("a", { class: "button start-with", href }, worded(name, says));
  /** @param {string} title @param {string} says @param {import("../dom.js").Child[]} choices */
  const job = (title, says, ...choices) =>
    h("section", { class: "job", "aria-label": title, "data-problems": true }, h("h2", null, title), h("p", "muted small", says), ...choices, problems());
  const learn = ruleSets.flatMap(({ name, title }) => {
    const scenario = scenarios.find((each) => each.teaching && each.rules === name)?.id;
    const start = () => post("/api/games", { scenario, players: ["", "captain"] }).then(opening("game"));
    return scenario ? button(worded(title, "Learn in ten minutes"), start, "start-with learn") : [];
  });
  // On a phone the saved games are below the first screen.
  const unfinished = latest && !latest.fault && !latest.winner && h("a", { class: "button small", href: `#/game/${latest.id}` }, "Last game");
  return h(
    "section",
    "hero",
    h("img", { src: staticFile("rose.svg"), alt: "" }),
    h("div", "row spread", h("h1", null, "Torpedoes away"), unfinished),
    h("p", "lead", "Referee, opponent and print shop for two tabletop naval games."),
    h(
      "div",
      "jobs",
      job(
        "Settle an attack",
        "Tap the range and your dice, and read the result.",
        ruleSets.map(({ name, title }) => link(`#/attack/${name}`, title, "One attack, or its odds")),
        button(pocket ? "Invite" : "Open it on a phone", () => invite("/api/links"), "small quiet"),
      ),
      job(
        "Run a table",
        "You move the models. Tinfish keeps the logs and the score.",
        button(worded("From a scenario", "Ready made, or saved"), () => chooseForTable(scenarios, ruleSets), "start-with"),
        link("#/ships?show=game&way=table", "Your own ships", "From a list or spreadsheet"),
        h("a", { class: "button small quiet", href: "#/rules/enter" }, "Enter your rulebook"),
      ),
      job(
        "Play",
        "Against the computer or a friend, on the chart.",
        learn,
        h("div", "row", h("a", { class: "button small quiet", href: "#/surprise" }, "Surprise me"), h("a", { class: "button small quiet", href: "#/campaigns" }, "Campaigns")),
      ),
    ),
  );
}

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, visit) {
  /** @type {{rule_sets: RuleSet[], scenarios: Card[], games: Saved[]}} */
  const { rule_sets: ruleSets, scenarios, games } = await get("/api/home", visit.signal);
  // A kept or recovered version is named after its original, and only the files' names tell the two apart.
  const hasVersions = (/** @type {Saved} */ { id }) =>
    games.some((other) => other.id.startsWith(`${id}-`) || id.startsWith(`${other.id}-`));
  const rows = games.map((game) => savedGame(game, hasVersions(game), () => show(root, visit)));
  const upload = fileButton("Open a game file…", ".tinfish", (file) => takeIn("game", file));
  const saved = h(
    "section",
    { class: "stack tight", "data-problems": true },
    h(
      "div",
      "row spread",
      rows.length
        ? h("h2", null, "Your games")
        : h("p", "muted", "Games are saved as you play, and will be listed here."),
      upload,
    ),
    problems(),
    rows.length > 0 && h("ul", "card saved", rows.slice(0, RECENT)),
    rows.length > RECENT &&
      h(
        "details",
        null,
        h("summary", null, `${rows.length - RECENT} older`),
        h("ul", "card saved", rows.slice(RECENT)),
      ),
  );
  const sections = ruleSets.map(({ name, title, credit }) =>
    h(
      "section",
      "stack tight",
      h(
        "div",
        "row spread rule-set-head",
        h("h2", null, title),
        h("a", { href: `#/rules/${name}` }, "The rules, with their sources"),
      ),
      h("div", "grid", scenarios.filter((each) => each.rules === name).map(scenarioCard)),
      h("p", "hint", credit),
    ),
  );
  fill(
    root,
    h(
      "div",
      "home",
      hero(scenarios, ruleSets, games[0]),
      saved,
      backupSection(() => show(root, visit)),
      sections,
    ),
  );
}
