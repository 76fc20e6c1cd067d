// A ship's log, and the marks that tell the sides apart.

import { h } from "../dom.js";
import { capital } from "../parts.js";

/** @import {Boxes, Ship} from "./views.js" */

export const FATES = { afloat: "", sunk: "Sunk", through: "Through", gone: "Gone", due: "Due" };
const MOST_BOXES = 40;

/** A disc for the first side and a diamond for the second. @param {number} side */
export const flag = (side) => h("span", { class: `flag side-${side}`, "aria-hidden": true });

/** The first side is blue, unless that would make Red blue. @param {{name: string}[]} sides */
export const redFirst = ([first, second]) => /^red\b/i.test(first.name) || /^blue\b/i.test(second.name);

/**
 * The ships that an entry may still concern: those in the battle, and those sunk since this turn began.
 * @param {import("./live.js").Live} live
 */
export function inThisTurn({ view, log }) {
  const events = log.flatMap((entry) => entry.events);
  const sunk = events
    .slice(events.findLastIndex((each) => each.kind === "turn") + 1)
    .filter((each) => each.kind === "sunk" || each.kind === "umpire")
    .map((each) => each.facts?.ship)
    .filter((number) => view.ships[number]?.status === "sunk");
  return new Set([...view.groups.flatMap((group) => group.ships), ...sunk]);
}

/** @param {Boxes} boxes */
function track({ label, left, full, note, half, values }) {
  // Plain boxes run down from the right. Those with values are crossed off from the first, as on paper.
  const box = (/** @type {number} */ place) => {
    const fromLast = values ? full - 1 - place : place;
    const state = fromLast >= left ? "lost" : half && fromLast === left - 1 ? "half" : null;
    return h("i", state, values?.[place]);
  };
  const drawn = full <= MOST_BOXES ? Array.from({ length: full }, (_, place) => box(place)) : [];
  const open = half ? `${left - 1 || ""}½` : left;
  const inForce = values && left > 0 && h("span", "unseen", `, at ${values[full - left]}`);
  const count = h("span", left < full || half || !drawn.length ? "count" : "unseen", `${open}/${full}`, inForce);
  return h(
    "div",
    { title: note },
    h("dt", null, label),
    h("dd", null, h("span", { class: values ? "boxes valued" : "boxes", "aria-hidden": true }, drawn), count),
  );
}

/** @param {Ship} ship */
export const kindOf = ({ kind }) => (kind === "mtb" ? "MTB" : capital(kind.replace("-c", " c")));

/** @param {Ship} ship @param {import("../dom.js").Child} [tools] */
export function shipLog(ship, tools) {
  const written = (/** @type {number} */ each) => `${each}${each ? (ship.speed_mark ?? "") : ""}`;
  const speed = `${written(ship.top_speed)}${ship.top_speed < ship.speeds[0] ? ` (was ${written(ship.speeds[0])})` : ""}`;
  const notes = ship.boxes.filter((each) => each.note).map((each) => `${each.label}: ${each.note}`);
  return h(
    "article",
    { class: `ship-log side-${ship.side} is-${ship.status}`, "aria-label": ship.name },
    h(
      "header",
      null,
      h("h4", null, ship.name),
      FATES[ship.status] ? h("b", "fate", FATES[ship.status], ship.arrives ? ` in turn ${ship.arrives}` : "") : h("span", "muted kind", kindOf(ship)),
      tools,
    ),
    ship.status === "afloat" && [
      h("dl", null, ship.boxes.map(track), h("div", null, h("dt", null, "Speed"), h("dd", null, speed))),
      notes.length > 0 && h("p", "hint", notes.join(" · ")),
      ship.troubles.length > 0 && h("p", "troubles", capital(ship.troubles.join(", "))),
      ship.known_as && h("p", "hint", `To the enemy: ${ship.known_as}`),
      ship.order && h("p", "ordered", capital(ship.order)),
    ],
  );
}
