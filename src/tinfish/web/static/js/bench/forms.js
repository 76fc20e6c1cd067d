// Each tool's form. Everything is sent as it was typed: Tinfish does the checking.

import { fill, h } from "../dom.js";
import { capital, chip, field, select } from "../parts.js";
import { about, keyFields, keysOf, settingKeys } from "./keys.js";

/**
 * @typedef {import("./keys.js").Key} Key
 * @typedef {{id: string, title: string, rules: string, sides: string[], keys: Key[],
 *   figures: Record<string, Record<string, string>>, own_settings: Record<string, string>}} Scenario
 * @typedef {{name: string, rules: string, unit: string, shooter: string, target: string, conditions: string[],
 *   conditions_under: Record<string, string[]>, counted: boolean}} Attack
 * @typedef {{scenarios: Scenario[], house_rules: string[], players: string[], settings: Record<string, Key[]>,
 *   figures: Record<string, Record<string, string>>, attacks: Attack[], ships: Record<string, string[]>}} Choices
 * @typedef {Record<string, any>} Asked
 * @typedef {import("../dom.js").Child} Child
 */

/** What goes with one scenario or attack, and is dropped with it. @returns {Asked} */
const particulars = () => ({
  ...{ changes: [], key: "", values: "", other_scenario: "" },
  ...{ range: "", shooter: "", target: "", count: "", modifier: "", conditions: [] },
});
/** The scenario and house rules follow the user from tool to tool. @type {Asked} */
const carried = {};

/** A tool's last run is taken up again, unless it is over and the user has gone on to another scenario. @param {any} run */
export const stillWanted = (run) => run?.running || !run?.asked.scenario || (carried.scenario ?? run.asked.scenario) === run.asked.scenario;

/** @param {string} tool @param {Choices} choices @param {Asked} [last] what the tool was last asked */
export function formFor(tool, choices, last) {
  let usual = "2000";
  /** @type {Asked} */
  const asked = { ...particulars(), players: ["captain", "captain"], battles: usual, ...(last ?? carried) };
  const fields = h("div", "stack");

  /** @param {string} name @param {string} label @param {Child} [hint] @param {Asked} [more] */
  function text(name, label, hint, more = {}) {
    const input = h("input", { name, value: asked[name] ?? "", autocomplete: "off", "data-key": name, ...more });
    input.addEventListener("input", () => (asked[name] = input.value));
    return field(label, input, hint);
  }

  /** @param {string} name @param {string} label @param {import("../parts.js").Choice[]} options @param {() => Asked} [reset] */
  function pick(name, label, options, reset = () => ({})) {
    const control = select(name, options, asked[name], (value) => {
      Object.assign(asked, reset(), { [name]: value });
      Object.assign(carried, { scenario: asked.scenario, rules: asked.rules });
      draw();
    });
    asked[name] = control.value;
    return field(label, control);
  }

  /** @param {string} name @param {string} label @param {string} none */
  const houseRules = (name, label, none) =>
    choices.house_rules.length ? pick(name, label, [["", none], ...choices.house_rules]) : null;

  /** @param {Key[]} keys */
  function changes(keys) {
    if (!asked.changes.length) asked.changes.push(["", ""]);
    const rows = asked.changes.map((/** @type {string[]} */ change, /** @type {number} */ place) => {
      const choose = (/** @type {Key | undefined} */ key) => {
        asked.changes[place] = [key?.key ?? "", key?.value ?? ""];
        draw();
      };
      const which = keyFields(`change-${place}`, place ? "And change" : "Change", keys, change[0], choose, "Nothing");
      const input = h("input", { name: `to-${place}`, value: change[1], disabled: !change[0], autocomplete: "off" });
      input.addEventListener("input", () => (change[1] = input.value));
      const row = h("div", "bench-change", which.at(-1), field("To", input));
      return h("div", "stack tight", which.slice(0, -1), row, about(keys.find(({ key }) => key === change[0])));
    });
    const another = () => {
      asked.changes.push(["", ""]);
      draw();
    };
    const more = h("button", { type: "button", class: "quiet small", "data-key": "another", onclick: another }, "Add another change");
    return [rows, h("div", null, more), houseRules("other_rules", "And lay these house rules over", "None")];
  }

  /** @param {Key[]} keys */
  function varied(keys) {
    const now = keys.find(({ key }) => key === asked.key) ?? keys[0];
    asked.key = now.key;
    const choose = (/** @type {Key | undefined} */ key) => {
      asked.key = key?.key;
      draw();
    };
    return h("div", "stack tight", keyFields("key", "What to vary", keys, now.key, choose), about(now));
  }

  function battles() {
    const titles = (/** @type {Scenario[]} */ some) => some.map(({ id, title, rules }) => /** @type {const} */ ([id, `${title} (${rules})`]));
    const which = pick("scenario", "Scenario", titles(choices.scenarios), particulars);
    const scenario = choices.scenarios.find(({ id }) => id === asked.scenario) ?? choices.scenarios[0];
    const keys = keysOf(scenario, choices);
    const others = choices.scenarios.filter((each) => each.rules === scenario.rules && each !== scenario);
    const players = scenario.sides.map((side, place) => {
      const options = choices.players.map((each) => /** @type {const} */ ([each, capital(each)]));
      const appoint = (/** @type {string} */ player) => {
        asked.players[place] = player;
        draw();
      };
      return field(side, select(`player-${place}`, options, asked.players[place], appoint));
    });
    Object.assign(carried, { scenario: scenario.id });
    return [
      which,
      h("a", { class: "small", href: `#/setup?from=${encodeURIComponent(scenario.id)}` }, "Change this battle"),
      houseRules("rules", "House rules", "None"),
      tool === "compare" && [...changes(keys), pick("other_scenario", "Or set it against", [["", "The same scenario"], ...titles(others)])].flat(),
      tool === "sweep" && [
        varied(keys),
        text("values", "Values", "Such as 1..6, or 12..36:4 in steps of 4, or 1,2,4."),
      ],
      h("div", "fields", players),
      asked.players.includes("admiral") && h("p", "notice small", "An admiral thinks over every move, so each battle takes many seconds."),
      h(
        "div",
        "fields",
        text("battles", tool === "sweep" || tool === "balance" ? "Battles for each value" : asked.precision ? "Battles, at most" : "Battles", null, { inputmode: "numeric" }),
        text("seed", "Seed", null, { inputmode: "numeric", placeholder: "Any" }),
      ),
      tool === "simulate" && precision(),
    ];
  }

  function precision() {
    const closely = ["5%", "2%", "1%", "0.5%"].map((each) => /** @type {const} */ ([each, `Each chance is known within ${each}`]));
    const options = [/** @type {const} */ (["", "The battles are played"]), ...closely];
    const control = select("precision", options, asked.precision, (value) => {
      Object.assign(asked, { precision: value, battles: value ? "" : usual });
      draw();
    });
    return field("Stop when", control);
  }

  function single() {
    const which = pick("attack", "Attack", choices.attacks.map(({ name }) => name), particulars);
    const attack = choices.attacks.find(({ name }) => name === asked.attack) ?? choices.attacks[0];
    const offered = attack.conditions_under[asked.rules] ?? attack.conditions;
    asked.conditions = offered.filter((each) => asked.conditions.includes(each));
    /** @param {string} name */
    const condition = (name) =>
      chip(name, asked.conditions.includes(name), (on) => {
        asked.conditions = offered.filter((each) => (each === name ? on : asked.conditions.includes(each)));
      });
    return [
      which,
      houseRules("rules", "House rules", "None"),
      h("datalist", { id: "bench-ships" }, choices.ships[attack.rules].map((value) => h("option", { value }))),
      h(
        "div",
        "fields",
        text("shooter", "Shooter", null, { list: "bench-ships", placeholder: attack.shooter }),
        text("target", "Target", null, { list: "bench-ships", placeholder: attack.target }),
        tool === "attack" && text("range", `Range in ${attack.unit}`, null, { inputmode: "decimal" }),
        attack.counted && text("count", "How many", null, { inputmode: "numeric", placeholder: "1" }),
      ),
      offered.length > 0 && h("div", { class: "row", role: "group", "aria-label": "Conditions" }, offered.map(condition)),
      tool === "attack" && changes(settingKeys(choices.settings[attack.rules])).flat(),
    ];
  }

  function draw() {
    fill(fields, ...(tool === "chart" || tool === "attack" ? single() : battles()));
  }

  /** Without the compiler, the usual number would take most of an evening. */
  function offerFewer() {
    const input = fields.querySelector("[name=battles]");
    const untouched = !last?.battles && asked.battles === usual && input !== document.activeElement;
    usual = "200";
    if (untouched && input instanceof HTMLInputElement) input.value = asked.battles = usual;
  }

  draw();
  return { fields, offerFewer, asked: () => ({ ...asked, changes: asked.changes.filter((/** @type {string[]} */ [key]) => key) }) };
}
