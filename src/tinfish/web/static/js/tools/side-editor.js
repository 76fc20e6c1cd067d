// One side of a scenario: its groups, their ships and boats, and its objectives. It edits the scenario in place.

import { fill, h } from "../dom.js";
import { chip, field } from "../parts.js";
import { faultPlace, shipPicker, stepper, textBox } from "./controls.js";
import { groupBoats } from "./group-boats.js";
import { aim, groupsFor, targetsOf } from "./objective-links.js";
import { fieldsOf, fold, numberIn, reshaper, worded } from "./scenario-fields.js";
import { areaEditor, exitFields, patrolEditor, reportsEditor, wayOutEditor, wayOutFor } from "./search-editor.js";

/** @import {Editor, Part} from "./scenario-fields.js" */

/** The variant's navies, and any that the scenario's own rules add. @param {Editor} editor @returns {string[]} */
const navyNames = ({ set, scenario }) => Object.values({ ...set.boats?.navies, ...scenario.settings?.navies });
/** @param {string | Part} entry @returns {Part} */
const partsOf = (entry) => (typeof entry === "string" ? { like: entry } : entry);
const GOALS = /** @type {Record<string, string>} */ ({ sink: "Sink", protect: "Keep afloat", "get-through": "Get through", cripple: "Cripple" });

/** @param {Editor} editor @param {number} number */
export function sideEditor(editor, number) {
  const { scenario, set, words } = editor;
  const [side, address] = [scenario.sides[number], `sides/${number}`];
  const fields = fieldsOf(editor, side, address);
  const addGroup = () => {
    const last = side.groups.at(-1);
    const taken = scenario.sides.flatMap((/** @type {Part} */ each) => each.groups.map((/** @type {Part} */ group) => group.name));
    let count = side.groups.length + 1;
    while (taken.includes(`${side.name} Group ${count}`)) count++;
    const at = [Number(last.at[0]) + Math.ceil(set.opening_range / 6) || 0, last.at[1]];
    side.groups.push({ name: `${side.name} Group ${count}`, at, heading: last.heading, ships: [] });
  };
  const objectives = h("div", "stack tight");
  const drawObjectives = () => fill(objectives, side.objectives.map((/** @type {Part} */ _, /** @type {number} */ place) => objectiveEditor(editor, number, place)));
  drawObjectives();
  const naming = fields.text(number ? "Second side (hollow)" : "First side (solid)", "name");
  const element = h(
    "section",
    { class: `card stack side side-${number}`, "aria-label": `Side ${number + 1}` },
    h("div", "fields", naming, set.boats && fields.choice("Navy", "navy", [["", "None"], ...navyNames(editor)])),
    faultPlace(address),
    side.groups.map((/** @type {Part} */ _, /** @type {number} */ place) => groupEditor(editor, number, place)),
    h("div", "row", reshaper(editor, set.boats ? "Add a group or flotilla" : "Add a division or flotilla", `Add a group to side ${number + 1}`, addGroup)),
    h("h3", null, "Objectives"),
    objectives,
    h("div", "row", reshaper(editor, "Add an objective", `Add an objective to side ${number + 1}`, () => side.objectives.push({ goal: words.goal[0] }))),
    fold(`${address}/told`, "Reports, start area and way out", side.reports?.length > 0, reportsEditor(editor, number), areaEditor(editor, side, address, `side ${number + 1}`), wayOutEditor(editor, number)),
    fold(`${address}/briefing`, "Briefing, and how the computer plays it", false, fields.prose("Briefing", "briefing"), fields.choice("Temperament", "temperament", words.temperament)),
  );
  return { element, drawObjectives };
}

/** @param {Editor} editor @param {number} number @param {number} place */
function groupEditor(editor, number, place) {
  const { scenario, set, words } = editor;
  const { groups } = scenario.sides[number];
  const [group, address] = [groups[place], `sides/${number}/groups/${place}`];
  const [fields, at] = [fieldsOf(editor, group, address), fieldsOf(editor, group.at, `${address}/at`)];
  const labels = new Map(set.ships.flatMap((each) => each.ships));
  const naming = fields.text("Group", "name");

  const sortOf = (/** @type {Part} */ parts) => (parts.kind ?? parts.like).replaceAll("-", " ");
  const labelOf = (/** @type {Part} */ parts) => (parts.name ? `${parts.name} (${sortOf(parts)})` : (labels.get(parts.like) ?? parts.like));
  const ship = (/** @type {string | Part} */ entry, /** @type {number} */ index) => {
    const parts = partsOf(entry);
    const [label, plain] = [labelOf(parts), !parts.like?.includes("=")];
    const shown = h("span", null, label);
    const change = (/** @type {Part} */ changes) => {
      group.ships[index] = { ...partsOf(group.ships[index]), ...changes };
      shown.textContent = labelOf(group.ships[index]);
      editor.changed();
    };
    const counter = plain && stepper(label, `${address}/ships/${index}`, parts.count ?? 1, 1, (count) => change({ count }));
    const naming = plain && field(`Name ${index + 1}: ${sortOf(parts)}`, textBox(`${address}/ships/${index}/name`, parts.name, (name) => change({ name: name.trim() || undefined })));
    const drop = reshaper(editor, "✕", `Remove ${label} from group ${place + 1} of side ${number + 1}`, () => group.ships.splice(index, 1));
    const moveAhead = () => group.ships.splice(index - 1, 0, ...group.ships.splice(index, 1));
    const ahead = index > 0 && reshaper(editor, "↑", `Move ${label} ahead in group ${place + 1} of side ${number + 1}`, moveAhead);
    return { row: [h("div", "tally", shown, h("span", "row", ahead, counter, drop)), faultPlace(`${address}/ships/${index}`)], naming };
  };
  const ships = /** @type {(string | Part)[]} */ (group.ships ?? []).map(ship);
  const names = ships.map((each) => each.naming).filter(Boolean);
  const add = (/** @type {string} */ name) => {
    group.ships = [...(group.ships ?? []), name];
    editor.redraw();
    editor.changed();
  };
  const recountBoats = (/** @type {string} */ name, /** @type {string} */ count) => {
    group.boats = { ...group.boats, [name]: numberIn(count) || undefined };
    editor.changed();
  };
  const removeGroup = () => groups.splice(place, 1);
  const counters = set.boats && groupBoats(group, address, set.boats.classes, recountBoats);
  if (counters) editor.onOffer(group, counters.show);
  const boats = counters && [
    counters.elements,
    h("div", "fields", fields.text("Base", "base", { list: "ports" }), fields.number("Player may pick", "pick", "How many")),
  ];
  return h(
    "div",
    { class: "force stack tight", role: "group", "aria-label": `Group ${place + 1}` },
    h("div", "force-head", naming, fields.number("Heading", "heading"), groups.length > 1 && reshaper(editor, "✕", `Remove group ${place + 1} of side ${number + 1}`, removeGroup)),
    ships.map((each) => each.row),
    shipPicker(`Add a ship to group ${place + 1} of side ${number + 1}`, set.ships, "", add),
    names.length > 0 && fold(`${address}/names`, "Ships' names", false, h("div", "fields", names)),
    boats && fold(`${address}/boats`, "Boats", !!group.pick || Object.values(group.boats ?? {}).some(Boolean) || !group.ships?.length, ...boats),
    faultPlace(address),
    fold(
      `${address}/place`,
      "Place, speed and role",
      false,
      h(
        "div",
        "fields",
        at.number(`East, ${set.unit}`, "0"),
        at.number(`North, ${set.unit}`, "1"),
        fields.number("Speed", "speed", "Full"),
        fields.choice("Role", "role", words.role),
        set.boats ? fields.choice("Navy", "navy", [["", "Its side's"], ...navyNames(editor)]) : fields.choice("Formation", "formation", words.formation),
      ),
    ),
    fold(
      `${address}/search`,
      "Arrival, start area and patrol line",
      group.arrives > 1,
      h("div", "fields", fields.number("Arrives in turn", "arrives", "1", "A later turn makes it a reinforcement.")),
      areaEditor(editor, group, address, `group ${place + 1} of side ${number + 1}`),
      patrolEditor(editor, group, address, `group ${place + 1} of side ${number + 1}`),
    ),
  );
}

/** @param {Editor} editor @param {number} number @param {number} place */
function objectiveEditor(editor, number, place) {
  const { scenario, words } = editor;
  const side = scenario.sides[number];
  const [objective, address] = [side.objectives[place], `sides/${number}/objectives/${place}`];
  const fields = fieldsOf(editor, objective, address);
  const goal = fields.choice("Goal", "goal", words.goal.map((each) => [each, GOALS[each] ?? worded(each)]));
  goal.addEventListener("change", () => {
    aim(objective, null);
    if (objective.goal === "get-through") side.exit ??= wayOutFor(editor, number);
    editor.redraw();
    editor.changed();
  });
  const chosen = targetsOf(objective);
  /** @param {string} label @param {string} key @param {boolean} on @param {(Part | string)[] | null} next what a tap makes it about */
  const toggle = (label, key, on, next) => {
    const element = chip(label, on, () => {
      aim(objective, next);
      editor.redraw();
      editor.changed();
    });
    element.dataset.key = `${address}/${key}`;
    return element;
  };
  const one = (/** @type {Part | string} */ each, /** @type {number} */ index) => {
    const on = chosen.includes(each);
    return toggle(typeof each === "string" ? each : each.name || "Unnamed", String(index), on, on ? chosen.filter((other) => other !== each) : [...chosen, each]);
  };
  const offered = [...new Set([...groupsFor(scenario, number, objective), ...chosen])];
  const showsExit = side.exit && objective === side.objectives.find((/** @type {Part} */ each) => each.goal === "get-through");
  const drop = reshaper(editor, "✕", `Remove objective ${place + 1} of side ${number + 1}`, () => side.objectives.splice(place, 1));
  return h(
    "div",
    "force stack tight",
    h("div", "force-head", goal, fields.number("Points each", "points", "By hull"), side.objectives.length > 1 && drop),
    (offered.length > 1 || !!objective.ships) && h("div", "row toggles", toggle("All ships", "all", !objective.ships, null), h("span", "hint", "or only:"), offered.map(one)),
    showsExit && exitFields(editor, number),
    objective.goal === "cripple" && h("p", "hint", "The points are won in full once she is sunk, or has lost half her hull."),
    faultPlace(address),
  );
}
