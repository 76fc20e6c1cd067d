// The head of every game screen: the turn, the phase, the score, and what can be done with the game as a whole.

import { download, get, put, url } from "../api.js";
import { fill, h } from "../dom.js";
import { resultToCampaign, resultToOperation } from "../operation/way_back.js";
import { attempt, button, confirmed, dialog, field, problems, segmented, select } from "../parts.js";
import { allowances } from "./allowances.js";
import { canStayAwake } from "./awake.js";
import { history, paragraphs, printing, sideBriefing } from "./briefing.js";
import { invite } from "./invite.js";
import { SIDE_SEATS } from "./live.js";
import { pointsTable, scoreOf } from "./points.js";
import { flag } from "./ships.js";
import { role, viewpoints, wayBack } from "./viewpoint.js";

/** @import {View} from "./types.js" */
/** @import {Live} from "./live.js" */

/** A table game leads to another. @param {Live} live @param {string} scenario @param {string} [after] */
const nextGame = (live, scenario, after) => url(`#/scenario/${encodeURIComponent(scenario)}`, { after, way: live.view.table ? "table" : "" });

/** @param {View} view */
const scores = (view) =>
  view.sides.map((side, number) =>
    h("span", "score", flag(number), h("span", null, side.name), h("b", null, scoreOf(side))),
  );

/** @param {View} view @param {string} word */
function clock({ turn, turns, phases, phase, winner }, word) {
  const pips = phases.map((name, place) =>
    h("i", { class: place === phase ? "now" : place < phase ? "past" : null, title: name }),
  );
  const now = winner ? "The battle is over" : phases[phase];
  return [
    h("b", null, `${word} ${Math.max(turn, 1)} of ${turns}`),
    !winner && pips.length > 1 && h("span", { class: "pips", "aria-hidden": true }, pips),
    h("span", null, now),
  ];
}

/** @param {Live} live */
async function showBriefing(live) {
  // Under fog of war, the end of the battle opens the other side's briefing and the history.
  /** @type {import("./types.js").About} */
  const { scenario } = live.about.fog ? await get(url(live.path, { seat: live.seat }), live.signal) : live.about;
  dialog(
    scenario.title,
    paragraphs(scenario.briefing),
    h("div", "columns", scenario.sides.map(sideBriefing)),
    history(scenario),
  ).classList.add("wide");
}

/** @param {Live} live */
const sheets = ({ id, seat }) =>
  printing([
    ["Print the game as it stands", `/api/print/game/${id}`, "game", seat],
    ["Print the battle report", `/api/print/game/${id}`, "report", seat],
  ]);

/** @param {Live} live */
function showMenu(live) {
  const host = live.about.seat.name === "host";
  const rolls = /** @type {const} */ ([
    ["tinfish", "Tinfish rolls"],
    ["real", "We roll real dice"],
  ]);
  const choose = (/** @type {string} */ value) =>
    attempt(box, () => put(`${live.path}/dice`, { real: value === "real" }));
  /** @param {string} label @param {string} line @param {string} outcome @param {string} yes */
  function finisher(label, line, outcome, yes) {
    const finish = async () => (await confirmed(`${label}?`, outcome, yes)) && (await live.send(line)) && box.close();
    return button(label, finish, "danger");
  }
  const score = live.view.sides.map((side) => `${side.name} ${side.score}`).join(", ");
  const ending = live.view.table
    ? live.about.seat.umpires &&
      finisher("End the battle on this score", "end", `The score is ${score}.`, "End the battle")
    : live.plays && finisher("Give up the battle", "resign", "The battle ends, and the other side wins.", "Give up");
  const box = dialog(
    "This game",
    h("p", "muted", "Every order is saved as it is given. You can close this page at any time."),
    !canStayAwake && h("p", "muted", "This browser will not let Tinfish keep the screen on. To stop it sleeping, lengthen the screen's timeout in your device's settings."),
    live.about.seat.umpires && segmented("Dice", "dice", rolls, live.state.real_dice ? "real" : "tinfish", choose),
    allowances(live),
    viewpoints(live),
    host && sheets(live),
    h(
      "div",
      "row",
      h("a", { class: "button", href: `#/game/${live.id}/room` }, "Room display"),
      host && button("Download the game file", () => download(`${live.path}/file`)),
      !live.view.winner && ending,
    ),
    problems(),
  );
}

/** @param {Live} live */
async function goOn(live) {
  /** @type {{scenarios: {id: string, title: string, rules: string}[]}} */
  const { scenarios } = await get("/api/home");
  const choices = scenarios
    .filter((each) => each.rules === live.view.rules)
    .map((each) => /** @type {const} */ ([each.id, each.title]));
  const next = select("scenario", choices, live.about.scenario.id);
  const go = button(
    "To the briefing",
    () => (location.hash = nextGame(live, next.value, live.id)),
    "primary",
  );
  dialog(
    "The next battle",
    h("p", null, "Ships keep their damage, sunk ships are gone, and tubes are reloaded. Lost boats are replaced: to lose them for good, keep a campaign."),
    field("Scenario", next),
    h("div", "row", go),
  );
}

/** The result, and what to do next. @param {Live} live */
export function verdict(live) {
  const { winner, verdict, ships } = live.view;
  const sunk = ships.filter((ship) => ship.status === "sunk").map((ship) => ship.name);
  const onward = [
    h("a", { class: "button small", href: nextGame(live, live.about.scenario.id) }, "Play again"),
    button("Go on as a campaign", () => goOn(live), "small"),
    button("Print the report", () => dialog("Print", sheets(live), problems()), "small"),
  ];
  const title = h("h2", null, winner === "draw" ? "A draw" : `Victory for ${winner}`);
  return h(
    "section",
    "card framed stack tight verdict",
    title,
    h("p", null, verdict),
    resultToOperation(live.id) || (live.about.seat.name === "host" && resultToCampaign(live.id, live.about.scenario.id, h("div", "row", onward), live.signal)),
    pointsTable(live.view),
    h("p", "small muted", sunk.length ? `Sunk: ${sunk.join(", ")}.` : "No ship was sunk."),
  );
}

/** Says when the screen may be behind, or the computer is at work. @param {Live} live */
export function signals(live) {
  const element = h("div", { class: "signals", role: "status" });
  let read = "";
  function dismiss() {
    read = live.state.file_news ?? "";
    draw();
  }
  function draw() {
    const news = live.state.file_news;
    if (!news) read = "";
    const busy = live.about.computer.some(Boolean) ? "The computer is thinking…" : "Working…";
    fill(
      element,
      news && news !== read && h("p", "notice", news, " ", button("OK", dismiss, "small")),
      live.trouble
        ? h("p", "notice bad", live.trouble)
        : live.state.thinking && h("p", "notice", h("span", "spinner"), " ", busy),
    );
  }
  live.onStatus(draw);
  return element;
}

/** `show(view)` serves the replay as well as the game. @param {Live} live */
export function gameHeader(live) {
  const { seat, scenario } = live.about;
  const [when, points] = [h("p", "clock"), h("div", "stack tight")];
  const score = h("button", { class: "scores quiet", onclick: () => dialog("The score", points) });
  const looking = h("p", "eyebrow");
  const back = h("span", null, wayBack(live));
  const tools = [
    back,
    button("Briefing", () => showBriefing(live), "small"),
    seat.name === "host" && !SIDE_SEATS.includes(live.seat) && button("Invite", () => invite(`${live.path}/links`), "small"),
    button("Game…", () => showMenu(live), "small"),
  ];
  const title = h("div", "title", h("h1", null, scenario.title), looking);
  const element = h("header", "game-header", title, when, score, h("div", "row tools", tools), signals(live));
  /** @param {View} view */
  function show(view) {
    fill(looking, role(live, live.view));
    looking.hidden = !looking.textContent;
    back.hidden = !live.seat || Boolean(live.view.winner);
    score.hidden = view.fog?.shown === "nothing";
    fill(when, clock(view, live.turnWord));
    fill(score, scores(view), h("span", "more", "Why?"));
    fill(points, pointsTable(view));
  }
  return { element, show };
}
