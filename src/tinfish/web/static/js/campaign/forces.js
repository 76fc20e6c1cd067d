// A side's forces, pool and losses, and one ship's log and history.

import { get } from "../api.js";
import { h } from "../dom.js";
import { phaseButton } from "../game/phase_button.js";
import { flag } from "../game/ships.js";
import { button, capital, counted, dialog, table } from "../parts.js";
import { openForm } from "./forms.js";

/** @import {Force, Ship, Values} from "./types.js" */
/** @import {OpenCampaign} from "./open.js" */

/** The folded parts that the player has opened, so that they stay so when the page is drawn again. */
const opened = new Set();

/** @param {string} key @param {import("../dom.js").Child} summary @param {() => import("../dom.js").Child} inside drawn only when it is open */
function folded(key, summary, inside) {
  const body = h("div", "stack tight", opened.has(key) && inside());
  const details = h("details", { open: opened.has(key) }, h("summary", { "data-key": key }, summary), body);
  details.addEventListener("toggle", () => {
    if (!details.open) return void opened.delete(key);
    if (!opened.has(key)) body.replaceChildren(h("div", "stack tight", inside()));
    opened.add(key);
  });
  return details;
}

/** Buttons for those of these forms that the seat has. @param {OpenCampaign} campaign @param {[string, Values][]} forms @param {() => void} [first] */
function formButtons(campaign, forms, first) {
  return forms.map(([verb, values]) => {
    const form = campaign.form(verb);
    return form && button(form.title, () => (first?.(), openForm(campaign, verb, values)), { class: "small", "data-key": JSON.stringify([verb, values]) });
  });
}

/** @param {OpenCampaign} campaign @param {Ship} ship */
async function showShip(campaign, ship) {
  /** @type {{history: {turn: number, text: string}[]}} */
  const { history } = await get(campaign.address("/history", { ship: ship.name }), campaign.signal);
  const { name } = ship;
  /** @type {[string, Values][]} */
  const hits = ship.kind === "boat" ? [] : [["torpedoed", { target: name }], ["mine", { target: name }]];
  /** @type {[string, Values][]} */
  const afloat = [["torpedo", { shooter: name }], ...hits, ["join", { ships: [name] }], ["rename", { unit: name }]];
  const tools = formButtons(campaign, [...(ship.status === "sunk" ? [] : afloat), ["set", { ship: name }]], () => box.close());
  const work = ship.ready_in > 0 && ` She needs ${counted(ship.ready_in, "turn")} in port.`;
  const box = dialog(
    name,
    h("p", null, ship.status === "sunk" ? "Sunk." : [`${capital(ship.status)}: ${ship.condition}.`, work]),
    h("div", "row", tools),
    table(["Turn", "What happened"], history.map(({ turn, text }) => [turn, text])),
  );
}

/** @param {OpenCampaign} campaign @param {Ship[]} ships */
export function shipList(campaign, ships) {
  const line = (/** @type {Ship} */ ship) => {
    const words = ship.status === "due" ? `arrives in turn ${ship.due}` : ship.condition;
    return h("li", null, button([h("b", null, ship.name), h("span", ship.damaged ? "error" : "muted", words)], () => showShip(campaign, ship), "quiet"));
  };
  return h("ul", "campaign-ships", ships.map(line));
}

/** @param {Force} force @param {Ship[]} ships */
function standing(force, ships) {
  const count = (/** @type {(ship: Ship) => boolean} */ is, /** @type {string} */ what) => ships.some(is) && `${ships.filter(is).length} ${what}`;
  const work = Math.max(0, ...ships.map((ship) => ship.ready_in));
  const out = force.turns_left === null ? "at sea" : `at sea, ${counted(Math.max(0, force.turns_left), "turn")} left`;
  const where = force.at_sea ? out : `in ${force.base || "port"}${work ? `, ready in ${counted(work, "turn")}` : ""}`;
  return [
    counted(ships.length, force.flotilla ? "boat" : "ship"),
    count((ship) => ship.damaged, "damaged"),
    count((ship) => ship.to_reload, "to reload"),
    count((ship) => ship.status === "due", "yet to arrive"),
    ships.some((ship) => ship.status === "in battle") ? "in a battle" : where,
    force.daylight !== null && (force.daylight ? "may sail by day" : "may not sail by day"),
  ].filter(Boolean).join(" · ");
}

/** @param {OpenCampaign} campaign @param {Force} force @param {Ship[]} ships */
function forceCard(campaign, force, ships) {
  const { name } = force;
  const verb = force.at_sea ? "dock" : "sail";
  const move = campaign.form(verb) && ships.length > 0 && phaseButton(capital(verb), () => campaign.enter({ verb, values: { forces: [name] } }), { class: "small", "aria-label": `${capital(verb)} ${name}`, "data-key": `move:${force.id}` });
  /** @type {[string, Values][]} */
  const boats = force.flotilla ? [["night", { boats: [name] }], ["daylight", { flotilla: name }]] : [];
  const tools = () => h("div", "row", formButtons(campaign, [...boats, ["battle", { forces: [name] }], ["rename", { unit: name }], ["disband", { force: name }]]));
  const summary = [h("b", null, name), " ", h("span", "muted small", standing(force, ships))];
  return h("li", null, folded(force.id, summary, () => [shipList(campaign, ships), tools()]), move);
}

/** @param {OpenCampaign} campaign @param {number} number */
export function sideSection(campaign, number) {
  const { view } = campaign.state;
  const [side, own] = [view.sides[number], view.ships.filter((ship) => ship.side === number)];
  const cards = view.forces.filter((force) => force.side === number).map((force) => forceCard(campaign, force, own.filter((ship) => ship.force === force.id)));
  const [sunk, reserve] = [own.filter((ship) => ship.status === "sunk"), own.filter((ship) => !ship.force && ship.status !== "sunk")];
  const pool = side.pool.map((each) => `${each.count} ${each.ship_class}`).join(", ");
  /** @param {string} label @param {Ship[]} ships @param {string} [more] */
  const others = (label, ships, more) =>
    ships.length > 0 && h("li", null, folded(`${label}-${number}`, [h("b", null, label), " ", h("span", "muted small", more || ships.length)], () => shipList(campaign, ships)));
  const rows = [...cards, others(pool ? "Pool and reserve" : "Reserve", reserve, pool), others("Sunk", sunk)].filter(Boolean);
  const named = { side: side.name };
  return h(
    "section",
    { class: "card stack tight", "aria-label": side.name },
    h("h2", null, flag(number), side.name),
    rows.length ? h("ul", "campaign-forces", rows) : h("p", "muted", "No ships yet."),
    h("div", "row", formButtons(campaign, [["add", { ...named }], ["pool", { ...named }], ["deploy", { ...named }]])),
  );
}
