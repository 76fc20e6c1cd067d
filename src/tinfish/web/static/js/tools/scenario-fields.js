// The fields and buttons that every part of the Set up form is made of. They edit the scenario in place.

import { h } from "../dom.js";
import { capital, field, select } from "../parts.js";
import { textBox } from "./controls.js";

/** A part of a scenario file, as its reader takes it. @typedef {Record<string, any>} Part */
/**
 * @typedef {{name: string, title: string, unit: string, opening_range: number, ships: import("./controls.js").ShipGroup[],
 *   boats: import("./flotilla.js").Builder | null, switches: {name: string, says: string, rule: string}[],
 *   conditions: Condition[], kinds: string[], most: {reports: number, changes: number}}} RuleSet
 * @typedef {{name: string, start: string | number, says: string, choices: string[], optional: boolean, changing: boolean}} Condition
 */
/** @typedef {{scenario: Part, set: RuleSet, words: Record<string, string[]>, changed: () => void, redraw: () => void,
 *   onOffer: (group: Part, show: (offer?: import("./boat-offer.js").Offer | string) => void) => void}} Editor */

/** @param {string} word */
export const worded = (word) => capital(word.replace(/[-_]/g, " "));

/** A number if it is one, with a comma or a point. Anything else is left for the reader to refuse. @param {string} text */
export function numberIn(text) {
  const number = Number(text.replace(",", ".").replace("−", "-"));
  return text.trim() && Number.isFinite(number) ? number : text;
}

/** The fields of one part of the scenario. An emptied field is left out. @param {Editor} editor @param {Part} part @param {string} address */
export function fieldsOf(editor, part, address) {
  const at = (/** @type {string} */ key) => (address ? `${address}/${key}` : key);
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => {
    part[key] = value === "" && !Array.isArray(part) && key !== "name" ? undefined : value;
    editor.changed();
  };
  /** @param {string} label @param {string} key @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control @param {string} [hint] */
  const placed = (label, key, control, hint) => {
    const element = field(label, control, hint);
    element.querySelector(".error")?.setAttribute("data-at", at(key));
    return element;
  };
  return {
    /** @param {string} label @param {string} key @param {import("../dom.js").Attributes} [more] */
    text: (label, key, more) => placed(label, key, textBox(at(key), part[key], (text) => set(key, text), more)),
    /** @param {string} label @param {string} key @param {string} [placeholder] @param {string} [hint] */
    number: (label, key, placeholder, hint) => placed(label, key, textBox(at(key), part[key], (text) => set(key, numberIn(text)), { placeholder }), hint),
    /** @param {string} label @param {string} key @param {readonly import("../parts.js").Choice[]} choices @param {string} [hint] */
    choice(label, key, choices, hint) {
      const pairs = choices.map((each) => (typeof each === "string" ? /** @type {const} */ ([each, worded(each)]) : each));
      const odd = part[key] && !pairs.some(([value]) => value === part[key]) ? [part[key]] : [];
      return placed(label, key, select(at(key), [...pairs, ...odd], part[key], (value) => set(key, value)), hint);
    },
    /** @param {string} label @param {string} key */
    prose(label, key) {
      const box = h("textarea", { name: at(key), rows: 3, value: part[key] ?? "", oninput: () => set(key, box.value) });
      return placed(label, key, box);
    },
  };
}

/** A button that changes the scenario's shape. @param {Editor} editor @param {string} label @param {string} says @param {() => unknown} change */
export function reshaper(editor, label, says, change) {
  const keyed = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".setup [data-key]")].filter((each) => !each.closest("details:not([open])")));
  const onclick = () => {
    const keys = keyed().map((each) => each.dataset.key);
    change();
    editor.redraw();
    editor.changed();
    // The button may have moved out of sight, or gone with what it removed. The nearest control before it then takes the focus.
    const left = new Map(keyed().map((each) => [each.dataset.key, each]));
    const heir = left.get(keys.slice(0, keys.indexOf(says) + 1).findLast((key) => left.has(key)));
    heir?.focus({ preventScroll: true });
    heir?.scrollIntoView({ block: "nearest" });
  };
  return h("button", { type: "button", class: label.length === 1 ? "quiet small" : "small", "aria-label": says, "data-key": says, onclick }, label);
}

/**
 * Fields that most battles do without. Its `key` tells it from the others when the form is drawn again.
 * @param {string} key @param {string} title @param {boolean} open @param {import("../dom.js").Child[]} children
 */
export const fold = (key, title, open, ...children) => h("details", { open, "data-fold": key }, h("summary", "small", title), h("div", "stack tight", ...children));
