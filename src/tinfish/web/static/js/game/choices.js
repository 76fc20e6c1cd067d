// Questions with one answer, each with its odds: lights, smoke, and the tactics of a night raid.

import { h } from "../dom.js";
import { button, percent, sourceMark } from "../parts.js";

/** @import {Alternative, Choice, Figure} from "./views.js" */
/** @typedef {(line: string) => unknown} Order */

/** @param {Figure} figure */
const written = ({ value, chance }) => (chance ? percent(value) : value.toFixed(value < 1 ? 2 : 1));

/** The folded choices that are open, by group and name, so that one player's leave no trace for the next. @type {Set<string>} */
const unfolded = new Set();

/** @param {Choice} choice @param {Alternative} alternative @param {Order} order */
function answer({ name }, { label, says, chosen, order: line, figures }, order) {
  const odds = figures.map((figure) => h("span", null, `${figure.label} `, h("b", null, written(figure))));
  const face = [h("span", "name", label), odds.length > 0 && h("span", "figures", odds), says && h("span", "says", says)];
  return button(face, () => order(line), { class: "answer", "aria-pressed": chosen, "data-key": `choice:${name}:${label}` });
}

/** Each figure of two alternatives in a row, with its label between them. @param {Alternative[]} pair */
function compared([one, other]) {
  /** @param {Alternative} alternative @param {number} place */
  const cell = ({ label, chosen, figures }, place) =>
    h("td", chosen ? "chosen" : null, h("span", "unseen", `${label}: `), written(figures[place]));
  const rows = one.figures.map(({ label }, place) =>
    h("tr", null, cell(one, place), h("th", { scope: "row" }, label), cell(other, place)),
  );
  return h("table", "compared", h("tbody", null, rows));
}

/** @param {Choice} choice @param {boolean} explained @param {Order} order */
function card(choice, explained, order) {
  const { name, rule, says, alternatives } = choice;
  const [count, others] = alternatives.map((each) => each.figures.length);
  const pair = alternatives.length === 2 && count > 0 && count === others;
  return h(
    "div",
    { class: "choice", role: "group", "aria-label": name },
    h("h3", null, name, " ", sourceMark("", rule)),
    h("div", pair ? "answers pair" : "answers", alternatives.map((each) => answer(choice, pair ? { ...each, figures: [] } : each, order))),
    pair && compared(alternatives),
    explained && says && h("p", "hint", says),
  );
}

/** What several choices all take for granted is said once, after them. @param {Choice[]} choices @param {Order} order */
export function choiceCards(choices, order) {
  const common = choices.length > 1 && choices.every((each) => each.says === choices[0].says) ? choices[0].says : "";
  return [...choices.map((choice) => card(choice, !common, order)), common && h("p", "hint", common)];
}

/** A choice that is seldom changed, as one line that opens. Among many alternatives, only the chosen one is explained. @param {string} group @param {Choice} choice @param {Order} order */
export function foldedChoice(group, choice, order) {
  const { name, rule, says, alternatives } = choice;
  const answers = alternatives.map((each) =>
    answer(choice, each.chosen || alternatives.length <= 2 ? each : { ...each, says: "" }, order),
  );
  // Without its tick, a light that the captain has proposed would pass for a mere offer.
  const chosen = alternatives.filter((each) => each.chosen).map((each) => `✓ ${each.label}`).join(", ") || name;
  const key = `${group} ${name}`;
  const ontoggle = () => (fold.open ? unfolded.add(key) : unfolded.delete(key));
  const fold = h(
    "details",
    { class: "folded-choice", open: unfolded.has(key), ontoggle },
    h("summary", { class: "small", "data-key": `fold:${name}` }, chosen, " ", sourceMark("", rule)),
    h("div", { class: "answers", role: "group", "aria-label": name }, answers, says && h("p", "hint", says)),
  );
  return fold;
}
