// What there is to read in an operation: the news, the briefing, the score, the log and the final report.

import { download, linkKey } from "../api.js";
import { shipList } from "../campaign/forces.js";
import { openForm } from "../campaign/forms.js";
import { logSection } from "../campaign/log.js";
import { h } from "../dom.js";
import { paragraphs, printing } from "../game/briefing.js";
import { flag } from "../game/ships.js";
import { button, counted, dialog, problems, table } from "../parts.js";

/** @import {LogEvent} from "../parts.js" */
/** @import {Screen} from "./screen.js" */

/** The lines that move the campaign on. */
const RUNNING = ["on", "done", "settle", "result"];
const UMPIRING = ["set", "award", "note"];
/** The chart, the list of forces, a contact's card and the rest of the news show these. */
const NOT_NEWS = ["order", "moves", "opening", "battle", "meeting", "outcome"];

/** The turn that stopped the run is the one that matters, and a phone shows only a few lines. What came before any new turn stays on top. @param {LogEvent[]} events */
function latestFirst(events) {
  /** @type {LogEvent[][]} */
  const turns = [[]];
  for (const event of events) {
    if (event.kind === "turn") turns.push([]);
    turns[turns.length - 1].push(event);
  }
  return [turns[0], ...turns.slice(1).reverse()].flat();
}

/** All that the seat has been told since it last moved the campaign on, under the turn in which it came. Then each report's latest word. @param {Screen} screen */
export function news({ campaign, operation }) {
  const { log, may_undo: mayUndo } = campaign.state;
  const since = log.map((entry) => RUNNING.includes(entry.line.split(" ")[0])).lastIndexOf(true);
  const heard = log.slice(Math.max(0, since)).flatMap((entry) => (mayUndo && !entry.number ? [] : entry.events)); // one's own undo is no news
  const latest = new Map(heard.filter((event) => event.kind === "report").map((event) => [event.text.split(".")[0], event]));
  const reports = [...latest.values()].reverse();
  const events = heard.filter((event) => event.kind !== "report" && !NOT_NEWS.includes(event.kind));
  const told = events.filter((event, place) => event.kind !== "turn" || (events[place + 1] ?? event).kind !== "turn");
  const turns = events.filter((event) => event.kind === "turn").length;
  if (!told.length && !reports.length) return since >= 0 && turns > 0 && !operation.contacts.length && h("p", "muted", `${counted(turns, "turn")} went by, with nothing to report.`);
  // Reports come as a turn begins, and would push a raid or a hit in the turn before it off a phone's screen.
  const lines = [...latestFirst(told), ...(reports.length && told.length ? [{ kind: "turn", text: "New reports" }] : []), ...reports];
  const line = (/** @type {{kind: string, text: string}} */ { kind, text }) => h("li", kind === "turn" ? "eyebrow" : `is-${kind}`, text);
  return h("section", { "aria-label": "What has happened" }, h("h2", null, "What has happened"), h("ol", "events operation-news", lines.map(line)));
}

/** @param {Screen} screen */
function briefing({ operation, view }) {
  const nameOf = (/** @type {number} */ side) => [flag(side), view.sides[side].name];
  const cargoes = operation.cargoes.map(({ side, origin, destination, points, loads, delivered }) =>
    h("li", null, nameOf(side), `, ${origin} to ${destination}: ${counted(loads, "load")} at ${counted(points, "point")} each`, delivered !== null && `, and ${delivered} delivered`, "."),
  );
  const targets = operation.targets.map(({ side, name, points, needs, raided }) =>
    h("li", null, nameOf(side), ` scores ${counted(points, "point")} for ${name}. `, raided ? "It has been raided." : `It needs ${needs} hull boxes of warships.`),
  );
  return [
    paragraphs(operation.briefing),
    operation.commands.map((command, side) => command.briefing && [h("h3", null, nameOf(side)), h("div", null, paragraphs(command.briefing))]),
    cargoes.length > 0 && [h("h3", null, "Cargoes"), h("ul", "events", cargoes)],
    targets.length > 0 && [h("h3", null, "Raids"), h("ul", "events", targets)],
    h("p", null, `It lasts ${counted(operation.turns, "turn")}. To win, lead by more than ${counted(operation.margin, "point")}.`),
    h("p", "hint", operation.sources),
  ];
}

/** @param {Screen} screen */
function standings({ view }) {
  const figures = /** @type {const} */ ([["points", "Points"], ["awarded", "Cargo and raids"], ["for_sinking", "For sinking"], ["for_damage", "For damage"], ["ships_lost", "Ships lost"], ["boats_lost", "Boats lost"]]);
  const rows = figures.filter(([key]) => key !== "boats_lost" || view.rules === "mtb").map(([key, label]) => [label, ...view.standings.map((each) => each[key])]);
  return view.standings.length > 0 && table([h("span", "unseen", "Figure"), ...view.standings.map((each) => each.side)], rows);
}

/** @param {Screen} screen */
function losses({ view, campaign }) {
  return view.sides.map(({ name }, side) => {
    const sunk = view.ships.filter((ship) => ship.side === side && ship.status === "sunk");
    return sunk.length > 0 && h("details", null, h("summary", null, flag(side), `${name}’s losses: ${sunk.length}`), shipList(campaign, sunk));
  });
}

/** @param {Screen} screen */
function score(screen) {
  const { operation, view } = screen;
  return [
    operation.commands.map((command, side) => command.score.length > 0 && [h("h3", null, flag(side), view.sides[side].name), h("ul", null, command.score.map((line) => h("li", null, line)))]),
    standings(screen) || h("p", "hint", "This is only what you know. Damage, and what sank unseen, are counted at the end."),
    losses(screen),
  ];
}

/** @param {Screen} screen */
function paper({ campaign, id }) {
  const file = `/api/campaigns/${encodeURIComponent(id)}/file`; // it has both sides' secrets, so it is the host's
  return [printing([["Print", campaign.route("/print"), undefined, /** @type {any} */ (campaign.seat || undefined)]]), !linkKey && button("Download the campaign", () => download(file))];
}

/** @param {Screen} screen */
async function showLog({ campaign }) {
  campaign.entries = 5000; // all of it, since a dialog is not drawn again
  await campaign.refresh();
  campaign.entries = undefined;
  dialog("Log", logSection(campaign)).classList.add("wide");
}

/** @param {Screen} screen */
export function paperButtons(screen) {
  const { view, operation } = screen;
  const side = view.sides[view.seat ?? -1]?.name;
  function more() {
    const resign = () => (box.close(), screen.resign(side));
    const umpiring = screen.campaign.state.forms.filter((form) => UMPIRING.includes(form.verb)).map(({ verb, title }) => button(title, () => (box.close(), openForm(screen.campaign, verb)), "small"));
    const box = dialog("More", h("div", { class: "stack", "data-problems": true }, paper(screen), umpiring.length > 0 && h("div", "row", umpiring), screen.otherSeats(() => box.close()), side && !operation.winner && button("Resign", resign, "danger"), problems()));
  }
  return [
    button("Briefing", () => dialog("Briefing", briefing(screen)).classList.add("wide"), "small"),
    button("Score", () => dialog("Score", score(screen)), "small"),
    button("Log", () => showLog(screen), "small"),
    button("More", more, "small"),
  ];
}

/** Once it is over. @param {Screen} screen */
export function finalReport(screen) {
  const incidents = screen.tracks?.incidents ?? [];
  return [
    h("h2", null, screen.operation.prompt),
    standings(screen),
    h("p", "hint", "The chart now has both sides’ tracks: ", screen.view.sides.map(({ name }, side) => [flag(side), name, side ? " in dashes." : " in full lines, and "])),
    losses(screen),
    h("div", "row", paper(screen)),
    incidents.length > 0 && [h("h3", null, "What happened"), h("ol", "events", incidents.map(({ turn, says }) => h("li", null, h("b", null, `Turn ${turn}. `), says)))],
  ];
}
