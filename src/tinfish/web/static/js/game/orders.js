// The orders panel of a battle on the map: each division, and what the chosen one can do.

import { clamp, turnTo } from "../chart/camera.js";
import { h } from "../dom.js";
import { button, capital, chip, percent } from "../parts.js";
import { choiceCards, foldedChoice } from "./choices.js";
import { shipOf, vesselOf } from "./fog.js";
import { flag, shipLog } from "./ships.js";

/** @import {Options, View} from "./types.js" */
/** @import {Choice, Group, Steering, Target} from "./views.js" */
/**
 * What the panel can ask of the screen. `preview` draws a course that is not yet ordered.
 * @typedef {{select: (id: string) => void, order: (line: string) => unknown, preview: (heading: number, speed: number) => void}} Hands
 */

const NO_SHOOTING = ["move", "pick", "search"];
let logsOpen = false;

/** A night raid's choices are its whole decision, so they get the middle of the screen. @param {Choice} choice */
const isTactic = ({ rule }) => rule === "M17";

/** @param {string} id @param {number} heading @param {number} speed @param {boolean} together */
export const steerLine = (id, heading, speed, together) =>
  `${id} steer ${(heading + 360) % 360} ${speed}kn${together ? " together" : ""}`;

/** @param {Options} options @param {Steering} can @param {boolean} several @param {Hands} hands */
function helm({ id }, can, several, hands) {
  const ordered = clamp(turnTo(can.heading, can.ordered_heading), -can.turning, can.turning);
  const turn = h("input", {
    type: "range",
    min: -can.turning,
    max: can.turning,
    value: ordered,
    "data-key": "turn",
    disabled: !can.turning,
  });
  const speed = h("input", {
    type: "range",
    min: can.slowest,
    max: can.fastest,
    value: clamp(can.ordered_speed, can.slowest, can.fastest),
    "data-key": "speed",
  });
  const [turnSays, speedSays] = [h("b"), h("b")];
  const heading = () => (can.heading + turn.valueAsNumber + 360) % 360;
  const give = (together = can.together) => hands.order(steerLine(id, heading(), speed.valueAsNumber, together));
  function describe() {
    const degrees = turn.valueAsNumber;
    const way = degrees ? `${Math.abs(degrees)}° to ${degrees < 0 ? "port" : "starboard"}` : "Steady";
    turn.ariaValueText = turnSays.textContent = `${way}, ${String(heading()).padStart(3, "0")}°`;
    speedSays.textContent = `${speed.value} knots`;
  }
  for (const slider of [turn, speed]) {
    slider.addEventListener("input", () => {
      describe();
      hands.preview(heading(), speed.valueAsNumber);
    });
    slider.addEventListener("change", () => give());
  }
  // A degree at a time would be one order for each press.
  turn.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!way || event.shiftKey) return;
    event.preventDefault();
    turn.valueAsNumber += way * 15;
    describe();
    give();
  });
  describe();
  return [
    h("p", "hint", "Tap the green fan on the chart, or use these."),
    h("label", "slider", h("span", null, "Helm ", turnSays), turn),
    h("label", "slider", h("span", null, "Speed ", speedSays), speed),
    several && h("div", "row", chip("Turn together", can.together, give)),
  ];
}

/** A key for each move, laid out as its hex lies. @param {Options} options @param {Hands} hands */
function ways({ moves, plan, centre }, hands) {
  const columns = [...new Set(moves.map((move) => move.x))].sort((one, other) => one - other);
  const top = Math.max(...moves.map((move) => move.y));
  const [, x, y] = plan.find(([ship]) => ship === centre) ?? [];
  const keys = [...moves]
    .sort((one, other) => other.y - one.y || one.x - other.x)
    .map((move) => {
      const style = { "grid-area": `${Math.round((top - move.y) * 2) + 1} / ${columns.indexOf(move.x) + 1} / span 2` };
      const initials = move.label
        .replace(/(n)orth-?|(s)outh-?|(e)ast|(w)est/g, (word) => word[0].toUpperCase())
        .replace(",", "");
      const named = {
        "aria-label": capital(move.label),
        "aria-pressed": move.x === x && move.y === y,
        "data-key": `move:${move.label}`,
      };
      return button(capital(initials), () => hands.order(move.order), { class: "small", style, ...named });
    });
  return h("div", "ways", keys);
}

/** @param {View} view @param {Target} target @param {Target[]} above @param {Hands} hands */
function targetButton(view, { ship, order, chosen, hit, sink, says }, above, hands) {
  const odds = h(
    "span",
    "odds",
    h("b", null, percent(hit)),
    " hit",
    sink !== null && [" · ", h("b", null, percent(sink)), " sink"],
  );
  const label = [
    h("span", "name", chosen && "✓ ", vesselOf(view, ship)?.name),
    odds,
    !above.some((each) => each.says === says) && h("span", "says", says),
  ];
  return button(label, () => hands.order(order), {
    class: "target",
    "aria-pressed": chosen,
    "data-key": `target:${ship}`,
  });
}

/** @param {View} view @param {Options} options @param {boolean} several @param {Hands} hands */
function movesOrTargets(view, options, several, hands) {
  const { id, steering, moves, targets } = options;
  if (steering) return helm(options, steering, several, hands);
  if (moves.length) return [h("p", "hint", "Tap a green hex on the chart, or a way here."), ways(options, hands)];
  const named = (options.conditions ?? []).map(({ name, says, chosen, order }) =>
    button(name, () => hands.order(order), { class: "chip", title: says, "aria-pressed": chosen, "data-key": `named:${name}` }),
  );
  const conditions = named.length > 0 && h("div", { class: "row", role: "group", "aria-label": "Conditions" }, named);
  if (!targets.length)
    return [conditions, !NO_SHOOTING.includes(view.doing) && h("p", "hint", "It has no target now.")];
  const defends = view.doing === "defend" || (view.doing === "strike" && shipOf(view, options.centre)?.kind !== "mtb");
  const hold = button(defends ? "Share out the fire" : "Hold fire", () => hands.order(`${id} hold`), {
    class: "small",
    "data-key": "hold",
  });
  const shared = targets.filter((each) => each.chosen).length > 1;
  const how = several ? "Tap a target, and all attack it at these odds." : "Tap a target, here or on the chart.";
  return [
    h("p", "hint", shared && several ? "The attack is shared among the ticked targets. Tap any target, and all attack that one." : how),
    h(
      "div",
      "targets",
      targets.map((each, place) => targetButton(view, each, targets.slice(0, place), hands)),
    ),
    conditions,
    h("div", "row", hold),
  ];
}

/**
 * A group's night tactics, with a way to each of its side's other groups.
 * @param {View} view @param {Options} options @param {Hands} hands
 * @param {number | null} shownFor the side whose board is up, which needs the way back from a group with no tactics
 */
export function tacticsBoard(view, { choices = [], centre, name }, hands, shownFor) {
  const [tactics, leader] = [choices.filter(isTactic), shipOf(view, centre)];
  if (!tactics.length && leader?.side !== shownFor) return null;
  const own = view.groups.filter((group) => group.side === leader?.side && group.ships.length);
  const tabs = own.map(({ id, name }) =>
    h("button", { class: "small", "aria-pressed": id === leader?.group, "data-key": `tactics:${id}`, onclick: () => hands.select(id) }, name),
  );
  const heading = own.length > 1 ? [h("h2", null, "Tactics for"), tabs] : h("h2", null, `Tactics for ${name}`);
  return [h("div", "row", heading), tactics.length ? choiceCards(tactics, hands.order) : h("p", "hint", `${name} has no tactics to choose now.`)];
}

/**
 * A division or a counter: its orders in a line, and everything about it once it or one of its ships is chosen.
 * @param {View} view
 * @param {Group} group
 * @param {{chosen: string, options: Options | null, commanding: number | null}} screen
 * @param {Hands} hands
 */
export function groupCard(view, group, { chosen, options, commanding }, hands) {
  const ships = group.ships.flatMap((number) => shipOf(view, number) ?? []);
  const one = ships.find((ship) => ship.id === chosen);
  const open = group.id === chosen || Boolean(one);
  const [ours, several] = [group.side === commanding, ships.length > 1];
  const firing = ships.filter((ship) => ship.order);
  const fire = several ? `${firing.length} of ${ships.length} have targets` : firing[0]?.order;
  const ordered = ours || view.committed.includes(group.side);
  const order = ordered && (group.order || (firing.length ? fire : !NO_SHOOTING.includes(view.doing) && view.doing !== "wait" && "holds fire"));
  const head = h(
    "button",
    {
      class: "group-head",
      "aria-expanded": open,
      "data-key": `group:${group.id}`,
      onclick: () => hands.select(open ? "" : group.id),
    },
    h("span", "name", flag(group.side), group.name, several && h("span", "muted small", `${ships.length} ${ships.every((ship) => ship.kind === "mtb") ? "boats" : "ships"}`)),
    order && h("span", "order", capital(order)),
  );
  if (!open) return h("section", "group", head);
  const who = [{ id: group.id, name: "All" }, ...ships].map(({ id, name }) =>
    h(
      "button",
      { class: "small", "aria-pressed": id === chosen, "data-key": `who:${id}`, onclick: () => hands.select(id) },
      name,
    ),
  );
  const whom = h("div", { class: "row who", role: "group", "aria-label": "Order the whole group, or one ship" }, who);
  const logs = (one ? [one] : ships).map((ship) => shipLog(ordered ? ship : { ...ship, order: "" }));
  const folding = {
    open: logsOpen,
    ontoggle: (/** @type {{target: HTMLDetailsElement}} */ event) => (logsOpen = event.target.open),
  };
  const body = h(
    "div",
    "stack tight",
    one && several && whom,
    ours &&
      one &&
      several &&
      view.doing === "move" &&
      h("p", "hint", `Given a move of her own, ${one.name} leaves ${group.name}.`),
    ours &&
      one?.leaving &&
      h(
        "div",
        "row",
        button(`Stay with ${group.name}`, () => hands.order(`${one.id} rejoin`), "small"),
      ),
    // Above the targets, where a long list of them cannot hide a light.
    ours && (options?.choices ?? []).filter((each) => !isTactic(each)).map((each) => foldedChoice(group.id, each, hands.order)),
    ours && options && movesOrTargets(view, options, several && !one, hands),
    // Folded away, a division's logs leave space to see that there are others to order.
    ours && several && !one
      ? h("details", folding, h("summary", "small", "Each ship's log and orders"), h("div", "stack tight", whom, logs))
      : logs,
  );
  const own = view.groups.filter((each) => each.side === group.side && each.ships.length);
  const next = own[(own.indexOf(group) + 1) % own.length];
  const onward = {
    class: "small quiet next",
    "aria-label": `Next: ${next.name}`,
    "data-key": "next",
    onclick: () => hands.select(next.id),
  };
  return h(
    "section",
    `group open side-${group.side}`,
    head,
    ours && next !== group && h("button", onward, "Next ›"),
    body,
  );
}
