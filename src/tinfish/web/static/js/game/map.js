// A battle on the map: the orders, the chart and the log, side by side.

import { get, wasCancelled } from "../api.js";
import { Chart } from "../chart/chart.js";
import { fill, h } from "../dom.js";
import { attempt } from "../parts.js";
import { sideBriefing } from "./briefing.js";
import { knownEnemy, reportsTo, yetToArrive } from "./contacts.js";
import { isSearching, samePicture, shipOf, vesselOf } from "./fog.js";
import { gameHeader } from "./header.js";
import { typedLine } from "./line.js";
import { logPanel } from "./log.js";
import { missed } from "./missed.js";
import { groupCard, steerLine, tacticsBoard } from "./orders.js";
import { pickForm, takePicks } from "./picks.js";
import { pictures } from "./pictures.js";
import { raidResult } from "./raid_result.js";
import { replay } from "./replay.js";
import { onPhone, situationPanel } from "./situation.js";
import { news } from "./story.js";

/** @import {Entry, Options, View} from "./types.js" */
/** @import {Past} from "./replay.js" */

/** @param {Options} options */
const hasChoice = ({ steering, moves, targets, choices }) =>
  Boolean(steering || moves.length || targets.length || choices?.length);

/**
 * Those that are ordered come first. An order changes the odds, and those `shown` must not then change places under a finger.
 * @param {Options} found @param {Options | null} shown
 */
function withTargetsInOrder(found, shown) {
  const first = shown?.id === found.id ? shown.targets : found.targets.filter((each) => each.chosen);
  const places = new Map(first.map(({ ship }, place) => [ship, place]));
  const placeOf = (/** @type {{ship: number}} */ { ship }) => places.get(ship) ?? places.size;
  return { ...found, targets: [...found.targets].sort((one, other) => placeOf(one) - placeOf(other)) };
}

/** @param {HTMLElement} root @param {import("./live.js").Live} live */
export function mapScreen(root, live) {
  const { seat, computer } = live.about;
  /** The id of the chosen group, ship or contact. */
  let chosen = "";
  let decision = "";
  let commanded = false; // whether the last decision was this screen's
  /** @type {Options | null} */
  let options = null;
  /** @type {Past | null} */
  let past = null;
  /** The view that the chart was last given. @type {View | null} */
  let charted = null;
  /** @type {Promise<unknown>} */
  let drawn = Promise.resolve();
  let asking = new AbortController();

  /** @param {string} line */
  const order = (line) => attempt(asked.actions, () => live.send(line));
  const hands = {
    select,
    order,
    preview: (/** @type {number} */ heading, /** @type {number} */ speed) => chart.preview(heading, speed),
  };
  const chart = new Chart({
    ship: tapShip,
    order,
    steer: (heading, speed) =>
      options?.steering && order(steerLine(options.id, heading, speed, options.steering.together)),
  });
  const [head, log, seen, unseen] = [gameHeader(live), logPanel(live), pictures(live, chart), missed(live)];
  const slider = replay(live, (moment, step) => {
    past = moment;
    show(step && [step]);
    return drawn;
  });
  const asked = situationPanel(live, { carryOut, toPresent: slider.toPresent, drawn: () => drawn });
  const typed = h(
    "details",
    null,
    h("summary", "small", "Type an order"),
    typedLine(live, "Order", "An order, or help"),
  );
  const latest = h("div", { class: "news", "aria-live": "polite" });
  const [picks, groups] = [h("div", "stack tight picking"), h("div", "stack tight groups")];
  const tactics = h("section", { class: "tactics", "aria-label": "Night tactics" });
  const raids = h("section", { class: "raids", "aria-label": "The latest raids", tabindex: 0 });
  const panel = h("div", "stack tight panel", asked.result, picks, groups, typed);
  const charts = h("div", "charts", seen.heading, chart.element, seen.element);
  fill(
    root,
    head.element,
    h(
      "div",
      "battle",
      latest,
      asked.situation,
      h("section", { class: "chart-pane", "aria-label": "Chart" }, tactics, charts, slider.element, seen.chooser),
      h("section", { class: "orders", "aria-label": "Orders" }, panel, asked.actions),
      h("div", "record", raids, h("section", "log-pane", h("header", null, h("h2", "eyebrow", "The log")), log.element)),
    ),
  );

  const view = () => past?.view ?? live.view;
  const commanding = () => (past ? null : live.commanding);
  const commands = () => commanding() !== null;

  async function carryOut() {
    if (await takePicks(live, picks)) await live.send("done");
  }

  /** A tap on a target orders the attack. A tap on any other ship chooses her group. @param {number} number */
  function tapShip(number) {
    const [target, ship] = [options?.targets.find((each) => each.ship === number), shipOf(view(), number)];
    if (target && commands()) order(target.order);
    else if (!ship || ship.sighted) select(vesselOf(view(), number)?.id ?? "");
    else if (ship.status === "afloat") select(ship.group);
  }

  /** @param {string} id */
  async function select(id) {
    chosen = id;
    await look(false);
    if (!onPhone()) groups.querySelector(".open .group-head")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Ask what the chosen group can do.
   * @param {boolean} same whether the last answer may stand meanwhile
   * @param {string[]} others the groups to try in turn, if it can do nothing
   */
  async function look(same, others = []) {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const contact = view().contacts?.some((each) => each.id === chosen);
    if (!same || past || contact || !chosen) showOptions(null);
    if (!chosen || past || contact) return;
    /** @param {string} name @returns {Promise<Options>} */
    const ask = (name) => get(live.url("options", { name }), signal);
    try {
      let found = await ask(chosen);
      for (const other of others) {
        if (hasChoice(found)) break;
        const instead = await ask(other);
        if (hasChoice(instead)) [chosen, found] = [other, instead];
      }
      showOptions(withTargetsInOrder(found, options));
    } catch (error) {
      if (!wasCancelled(error)) showOptions(null);
    }
  }

  /** One side's part of the list. @param {number} side */
  function listOf(side) {
    const now = view();
    if (now.fog?.shown === "side" && now.fog.side !== side) return knownEnemy(now, side, chosen, tapShip);
    const present = now.groups.filter((each) => each.side === side && each.ships.length);
    const cards = present.map((each) => groupCard(now, each, { chosen, options, commanding: commanding() }, hands));
    return [...cards, ...yetToArrive(now, side)];
  }

  /** @param {Options | null} found */
  function showOptions(found) {
    const none = { steering: null, moves: [], targets: [], plan: [], choices: [] };
    options = found && !commands() ? { ...found, ...none } : found;
    const now = view();
    const group = now.groups.find((each) => each.id === chosen);
    const one = [...now.ships, ...(now.contacts ?? [])].filter((each) => each.id === chosen);
    chart.choose(group?.ships ?? one.map((each) => each.number), options);
    const first = commanding() ?? now.fog?.side ?? seat.side ?? (computer[0] && !computer[1] ? 1 : 0);
    const sides = [first, 1 - first].map((side) => [h("h2", "eyebrow", now.sides[side].name), ...listOf(side)]);
    const hidden = now.fog?.shown === "nothing";
    // Until the enemy is found, the reports are all that there is to go by.
    const [reports, unmet] = [reportsTo(now, first), isSearching(now) && !now.contacts?.length];
    // Under fog of war the scenario's page shows no side's briefing unasked, so a player may not have read his.
    const unbriefed = now.fog?.shown === "side" && now.turn === 1;
    fill(
      groups,
      unmet && reports,
      hidden && h("p", "hint", "This battle has fog of war, so an onlooker is shown no ships until it is over."),
      sides.filter((each) => each.length > 1),
      !unmet && !now.winner && reports,
      unbriefed && [h("h2", "eyebrow", "Your briefing"), sideBriefing(live.about.scenario.sides[first], first)],
    );
    // While another group's options are on their way, the board stays, so that the screen does not jump.
    if (options || !chosen) fill(tactics, options && tacticsBoard(now, options, hands, tactics.firstChild ? commanding() : null));
  }

  /** The player's groups, with those that most need looking at first. */
  function groupsByNeed() {
    const ours = live.view.groups.filter((group) => group.side === commanding() && group.ships.length);
    /** @param {import("./views.js").Group} group */
    const need = (group) =>
      (group.ships.some((number) => shipOf(live.view, number)?.order) ? 2 : 0) + Number(group.id === chosen);
    return ours.sort((one, other) => need(other) - need(one)).map((group) => group.id);
  }

  /**
   * Give the chart the view. If it does not hold the one that `gained` led on from, that is fetched first.
   * @param {View} now @param {Entry[] | null} gained
   */
  async function draw(now, gained) {
    const [last, told] = [charted, live.log.slice(0, past?.upTo)];
    charted = now;
    if (!gained?.length || (last && samePicture(last, now))) return chart.show(now, told, gained);
    const moment = told.slice(0, -gained.length).findLast((entry) => entry.moment)?.moment;
    const before = moment ? await live.viewAt(moment).catch(() => null) : null;
    if (charted === now) await chart.show(now, told, gained, before);
  }

  /** @param {Entry[] | null} gained */
  function show(gained) {
    const now = view();
    const reached = `${past?.upTo} ${now.turn} ${now.phase} ${commanding()} ${now.doing}`;
    const [same, opening] = [reached === decision, !decision];
    decision = reached;
    const [first, ...others] = !same && commands() ? groupsByNeed() : [chosen];
    chosen = first ?? "";
    if (!same) panel.scrollTop = 0;
    if (!same) fill(tactics);
    if (now.winner || ![...now.groups, ...now.ships, ...(now.contacts ?? [])].some((each) => each.id === chosen)) chosen = "";
    head.show(now);
    fill(
      picks,
      (now.picks ?? []).filter((each) => each.side === commanding()).map((each) => pickForm(live, each)),
    );
    picks.hidden = !picks.childElementCount;
    if (gained?.length !== 0 || opening) {
      log.show(past?.upTo);
      fill(raids, raidResult(live.log.slice(0, past?.upTo), now));
    }
    if (gained?.length !== 0) fill(latest, news(gained ?? [], now));
    drawn = draw(now, gained);
    seen.show(now, live.log.slice(0, past?.upTo).findLast((entry) => entry.moment)?.moment, drawn);
    asked.show(now, Boolean(past));
    typed.hidden = !commands();
    look(same, others);
    if (!same && !opening && !past && (now.winner || commands() || commanded) && onPhone()) bringOnScreen();
    commanded = commands();
  }

  /** On a phone the orders are far down the page, and what comes of them is at the top. */
  function bringOnScreen() {
    head.element.querySelector(".clock")?.scrollIntoView({ block: "start" });
  }

  live.onChange((gained) => {
    const [wasPast, news] = [past, unseen(gained)];
    past = null;
    slider.reset();
    show(wasPast ? null : news);
  });
  // While the last turn is being played out, Esc goes straight to its end.
  addEventListener("keydown", (event) => event.key === "Escape" && chart.skip(), { signal: live.signal });
}
