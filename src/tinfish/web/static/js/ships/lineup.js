// Starting a game by ticking the ships of each side, from one list or several.

import { get, post, url } from "../api.js";
import { fill, h } from "../dom.js";
import { attempt, button, field, problems, select } from "../parts.js";
import { folded, savedUnlessTaken, textBox } from "../tools/controls.js";
import { many, noteList } from "./entries.js";

/** @typedef {{name: string, kind: string, navy: string, side: string}} Ship */
/** @typedef {{ships: Ship[], notes: string[], most: number}} Listed */

const MOST_SHOWN = 300;
const MOST_CAMPS = 12;

/** A list's ships by side or, failing that, by navy. @param {Ship[]} ships */
function camps(ships) {
  const by = (/** @type {"side" | "navy"} */ key) => {
    /** @type {Map<string, {name: string, ships: Ship[]}>} */
    const found = new Map();
    for (const ship of ships.filter((each) => each[key])) {
      if (!found.has(folded(ship[key]))) found.set(folded(ship[key]), { name: ship[key], ships: [] });
      found.get(folded(ship[key]))?.ships.push(ship);
    }
    return [...found.values()];
  };
  const [sides, navies] = [by("side"), by("navy")];
  return sides.length === 2 || (sides.length > 0 && navies.length !== 2) ? sides : navies;
}

/** @param {import("./entries.js").Open} open @param {import("../parts.js").Choice[]} lists those that can be used @param {{rules: string | null, way: string | null}} onward the house rules and the way of playing to offer first */
export function lineupView({ rules, name: opened, signal }, lists, onward) {
  /** @type {Map<string, Promise<Listed>>} */
  const fetched = new Map();
  /** @param {string} name @returns {Promise<Listed>} */
  function listed(name) {
    const asked = fetched.get(name) ?? get(url(`/api/ships/${rules}/names`, { name }), signal);
    fetched.set(name, asked);
    asked.catch(() => fetched.delete(name));
    return asked;
  }

  /** @param {number} number */
  function side(number) {
    let [list, search, named] = [opened, "", false];
    /** Each as the JSON of her list's name and her own. @type {Set<string>} */
    const ticked = new Set();
    const name = textBox(`side${number}`, ["Blue", "Red"][number], () => (named = true));
    const [shortcuts, boxes, count, notes] = [h("div", "row toggles"), h("div", "ticks"), h("p", { class: "small", role: "status" }), h("div")];
    const keyOf = (/** @type {Ship} */ ship) => JSON.stringify([list, ship.name]);
    const recount = () => {
      const names = [...ticked].map((key) => JSON.parse(key)[1]);
      fill(count, h("b", null, `${many(names.length, "ship")} ticked`), names.length > 0 && `: ${names.slice(0, 12).join(", ")}${names.length > 12 ? "…" : ""}`);
    };
    /** @param {Ship[]} ships @param {string} called */
    function tick(ships, called) {
      if (!named && !ticked.size && called) name.value = called;
      for (const ship of ships) ticked.add(keyOf(ship));
      return draw();
    }
    async function draw() {
      const asked = list;
      const { ships, notes: said } = await listed(list);
      if (asked !== list) return;
      const found = ships.filter((ship) => search.split(" ").every((word) => folded(Object.values(ship).join(" ")).includes(folded(word))));
      const box = (/** @type {Ship} */ ship) => {
        const key = keyOf(ship);
        const onchange = () => {
          if (!ticked.delete(key)) ticked.add(key);
          recount();
        };
        return h("label", "check", h("input", { type: "checkbox", checked: ticked.has(key), onchange }), h("span", null, ship.name, " ", h("span", "hint", [ship.kind, ship.side || ship.navy].filter(Boolean).join(", "))));
      };
      const shortcut = (/** @type {string} */ label, /** @type {() => unknown} */ work) => button(label, work, { class: "small", "data-key": `tick:${label}` });
      const groups = list ? camps(ships) : [];
      fill(
        shortcuts,
        groups.length > 1 && groups.slice(0, MOST_CAMPS).map((camp) => shortcut(`+ ${camp.name}`, () => tick(camp.ships, camp.name))),
        (list || search) && shortcut(search ? "Tick those found" : "Tick all", () => tick(found, groups.length === 1 ? groups[0].name : groups.length ? "" : list)),
        shortcut("Clear", () => (ticked.clear(), draw())),
      );
      fill(boxes, found.slice(0, MOST_SHOWN).map(box), found.length > MOST_SHOWN && h("p", "hint", `Search to find the other ${found.length - MOST_SHOWN}.`), !found.length && h("p", "hint", "No ship matches."));
      fill(notes, said.length > 0 && h("details", "notes small", h("summary", null, `How ${list} was read: ${many(said.length, "note")}`), noteList(said)));
      recount();
    }
    const redraw = (/** @type {{list?: string, search?: string}} */ change) => {
      ({ list = list, search = search } = change);
      attempt(view, draw);
    };
    const finder = textBox(`find${number}`, "", (text) => redraw({ search: text }), { type: "search", onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault() });
    const fields = h("div", "fields", field("Side's name", name), field("Ships from", select(`from${number}`, lists, list, (to) => redraw({ list: to }))), field("Find", finder));
    const element = h("section", { class: "card stack tight", "aria-label": `Side ${number + 1}` }, fields, shortcuts, boxes, count, notes);
    return { element, tick, draw, chosen: () => ({ name: name.value, ships: [...ticked].map((key) => JSON.parse(key)) }) };
  }

  const sides = [side(0), side(1)];
  const [title, night] = [textBox("title", "", () => {}, { placeholder: "Named after the sides" }), h("input", { type: "checkbox" })];
  /** @param {(id: string) => string} page */
  async function save(page) {
    const wanted = { sides: sides.map((each) => each.chosen()), title: title.value, night: night.checked };
    const saved = await attempt(view, () => savedUnlessTaken((overwrite) => post(`/api/ships/${rules}/lineup`, { ...wanted, overwrite })));
    if (saved) location.hash = page(encodeURIComponent(saved.id));
    else view.querySelector("[aria-invalid]")?.scrollIntoView({ block: "center" });
  }
  const view = h(
    "div",
    { class: "stack", "data-problems": "" },
    h("div", "columns", sides.map((each) => each.element)),
    h("div", "row file-tools", field("Title", title), h("label", "check", night, "At night")),
    h("p", "hint", "Each side scores for sinking the other. The battle is kept with your scenarios."),
    h("div", "foot", h("div", "action-bar", problems(), h("span", "row", button("Play", () => save((id) => url(`#/scenario/${id}`, onward)), "primary"), button("Set up first", () => save((id) => url("#/setup", { from: id, ...onward })))))),
  );
  attempt(view, async () => {
    const { ships, most } = await listed(opened);
    const two = camps(ships);
    await Promise.all(sides.map((each, number) => (opened && two.length === 2 && ships.length <= most ? each.tick(two[number].ships, two[number].name) : each.draw())));
  });
  return { view, refresh: () => {} };
}
