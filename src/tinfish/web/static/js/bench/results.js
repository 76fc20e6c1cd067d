// What each tool found. The figures and the verdicts are Tinfish's; this only sets them out.

import { download, pocket } from "../api.js";
import { h } from "../dom.js";
import { bar, button, capital, sourceMark, toast } from "../parts.js";

/**
 * @typedef {{estimate: number, low: number, high: number}} Interval
 * @typedef {import("../dom.js").Child} Child
 * @typedef {(changes: string[][], label: string) => HTMLElement | null} Use a link that makes those changes to the scenario, if it can
 */

/** To a tenth, and never rounded to certain or impossible. @param {number} chance */
function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  return chance < 1 && chance > 0.999 ? ">99.9%" : `${Number((100 * chance).toFixed(1))}%`;
}
/** @param {number | null} value @param {boolean} chance */
const figure = (value, chance) => (value === null ? "refused" : chance ? percent(value) : value.toFixed(2));
/** A change in a chance is in percentage points. @param {number} value @param {boolean} chance */
const signed = (value, chance) => (value ? (value > 0 ? "+" : "−") + Math.abs(chance ? 100 * value : value).toFixed(chance ? 1 : 2) : "0");
/** @param {number} count */
const many = (count) => count.toLocaleString("en-GB");
/** @param {Child} main @param {Child} beneath */
const over = (main, beneath) => [h("div", null, main), h("div", "hint", beneath)];

/** Labels, and then figures. @param {string[]} headings @param {Child[][]} rows @param {number} [marked] a row */
function figures(headings, rows, marked) {
  const head = h("tr", null, headings.map((each, column) => h("th", { scope: "col", class: column ? "number" : null }, each)));
  const body = rows.map(([label, ...cells], row) =>
    h("tr", row === marked ? "marked" : null, h("th", { scope: "row" }, label), cells.map((cell) => h("td", "number", cell))),
  );
  return h("div", { class: "scrolls", tabindex: 0 }, h("table", null, h("thead", null, head), h("tbody", null, body)));
}

/** It comes first, since it says if the run was stopped. @param {any} result @param {boolean} [firm] */
const verdict = ({ summary, stopped }, firm) => h("p", { class: stopped ? "notice bad" : firm ? "notice good" : "notice", role: "status" }, summary);
/** @param {string} text @param {any} run */
const played = (text, run) => h("p", "hint", `${text} Seed ${run.seed}.`);
/** @param {string[]} described */
const whatChanged = (described) => [h("h2", null, "What is changed"), h("ul", "described", described.map((each) => h("li", null, `${each}.`)))];
/** @param {string[]} notes */
const noted = (notes) => [...new Set(notes)].map((note) => h("p", "notice small", note));

/** @param {any} run @param {string} address @param {string} ending */
const file = (run, address, ending) => `${address}/${address.split("/").at(-1)}${ending}?run=${run.id}`;

/** @param {string} alt @param {any} run @param {string} address */
function plot(alt, run, address) {
  if (pocket) return [h("p", "hint", "The plot needs Tinfish on a computer, since Matplotlib does not run in a browser.")];
  const narrow = h("source", { media: "(max-width: 34rem)", srcset: file(run, address, "-narrow.png") });
  return [h("picture", null, narrow, h("img", { src: file(run, address, ".png"), alt })), ...noted(run.warnings)];
}

/** @param {any} run @param {string} address */
function saves(run, address) {
  const save = (/** @type {string} */ ending) => async () => {
    const warning = await download(file(run, address, ending));
    if (warning) toast(warning);
  };
  return h("div", "row", button("Save the table (CSV)", save(".csv"), "small"), !pocket && button("Save the plot", save(".png"), "small"));
}

/** @param {any} result @param {any} run */
function simulation(result, run) {
  /** @type {[string, Interval][]} */
  const chances = [...result.sides.map((/** @type {any} */ side) => side.name), "draw"].map((name) => [name, result.chances[name]]);
  const fates = ["sunk", ...["crippled", "broke_off", "through"].filter((fate) => result.ships.some((/** @type {any} */ ship) => ship[fate]))];
  const losses = result.sides.map((/** @type {any} */ side) => {
    const ships = result.ships.filter((/** @type {any} */ ship) => ship.side === side.name);
    const rows = ships.map((/** @type {any} */ ship) => [
      ...[ship.name, ...fates.map((fate) => percent(ship[fate]))],
      ...[ship.torpedoes_fired.toFixed(2), ship.torpedo_hits.toFixed(2)],
    ]);
    const lost = Object.entries(side.ships_lost).map(([count, times]) => bar(`${count} lost`, times / result.battles, percent(times / result.battles)));
    const table = figures(["Ship", ...fates.map((fate) => capital(fate.replace("_", " "))), "Torpedoes", "Hits"], rows);
    return h("details", null, h("summary", null, `Losses of ${side.name} (${side.player})`), h("div", "stack", h("div", null, lost), table));
  });
  return [
    verdict(result),
    h("h2", null, "Who wins"),
    h("div", "stack tight", chances.map(([name, each]) => bar(capital(name), each.estimate, percent(each.estimate)))),
    figures(["Winner", "Battles", "95% interval"], chances.map(([name, each]) => [capital(name), many(result.outcomes[name]), `${percent(each.low)} to ${percent(each.high)}`])),
    h("div", null, losses),
    noted(result.notes),
    played(`${many(result.battles)} battles of ${result.turns.toFixed(1)} turns on average.`, run),
  ];
}

/** @param {any} result @param {any} run @param {string} _ @param {Use} use */
function comparison(result, run, _, use) {
  const { base, changed } = result;
  /** @param {string} label @param {number} one @param {Interval} change @param {boolean} chance */
  const row = (label, one, change, chance) => [
    label,
    figure(one, chance),
    figure(Math.max(0, Number((one + change.estimate).toFixed(12))), chance),
    over(h("b", null, signed(change.estimate, chance)), `${signed(change.low, chance)} to ${signed(change.high, chance)}`),
  ];
  /** @type {string[]} */
  const sides = base.sides.map((/** @type {any} */ side) => side.name);
  const both = (/** @type {string} */ side) => [...new Set([side, result.paired[side]])].join(" / ");
  const lost = (/** @type {string} */ side) => base.ships.reduce((/** @type {number} */ sum, /** @type {any} */ ship) => sum + (ship.side === side ? ship.sunk : 0), 0);
  const rows = [
    ...sides.map((side) => row(`Won by ${both(side)}`, base.chances[side].estimate, result.difference[side], true)),
    row("Draw", base.chances.draw.estimate, result.draws, true),
    ...sides.map((side) => row(`${both(side)} ships lost`, lost(side), result.ships_lost[side], false)),
    row("Turns", base.turns, result.turns, false),
  ];
  return [
    verdict(result, !result.noise),
    whatChanged(result.described),
    !run.asked.other_scenario && !run.asked.other_rules && use(run.asked.changes, "Use this in the scenario"),
    figures(["", "As it is", "Changed", "Difference"], rows),
    noted([...base.notes, ...changed.notes]),
    played(`Under each difference is its 95% interval: if that takes in 0, it may be noise. ${many(result.battles)} battles each way.`, run),
  ];
}

/** @param {any} result @param {any} run @param {string} address @param {Use} use */
function sweep(result, run, address, use) {
  /** @type {any[]} */
  const points = result.points;
  const rows = points.map((point) => [
    point.value === result.nearest_even ? over(point.value, "nearest to even") : point.battles < result.asked ? over(point.value, `only ${many(point.battles)} battles`) : point.value,
    ...[...result.sides, "draw"].map((name) => percent(point.chances[name].estimate)),
    result.sides.map((/** @type {string} */ side) => point.ships_lost[side].toFixed(1)).join(" v "),
  ]);
  const uses = points.map((point) => use([[run.asked.key, point.value]], `Use ${point.value}`));
  const headings = ["Value", ...result.sides.map((/** @type {string} */ side) => `Won by ${side}`), "Draw", "Ships lost"];
  return [
    verdict(result, points.some((point) => point.even)),
    h("h2", null, result.label),
    plot(`Each side's chance to win, by “${result.label}”. The table has the figures.`, run, address),
    figures(headings, rows, points.findIndex((point) => point.value === result.nearest_even)),
    uses.some(Boolean) && h("div", "row", uses),
    noted(Object.entries(result.refused).map(([value, why]) => `${value} is refused. ${why}`)),
    played(result.stopped ? "" : `${many(result.asked)} battles for each value.`, run),
  ];
}

/** @param {any} result @param {any} run @param {string} _ @param {Use} use */
function balance(result, run, _, use) {
  /** @param {any} each */
  const suggestion = ({ key, label, now, points, even, chances }) =>
    h(
      "section",
      { class: `suggestion stack tight ${even ? "even" : ""}`, "aria-label": label },
      h("h3", null, label),
      h("div", "row spread", h("span", null, h("b", null, points), ` (now ${now}) is ${even ? "even" : "the nearest, but not even"}.`), String(points) !== now && use([[key, String(points)]], `Use ${points}`)),
      h("div", null, [...result.sides, "draw"].map((name) => bar(capital(name), chances[name].estimate, percent(chances[name].estimate)))),
    );
  /** @type {any[]} */
  const suggestions = result.suggestions;
  return [
    verdict(result, result.even || suggestions.some((each) => each.even)),
    suggestions.map(suggestion),
    noted(result.unsearched.map((/** @type {string} */ label) => `Not tried: ${label}.`)),
    played(`${many(result.battles)} battles for each, on the same luck.`, run),
  ];
}

/** @param {any} result @param {any} run @param {string} address */
function chart(result, run, address) {
  const rows = result.bands.map((/** @type {any} */ band) => [band.label, percent(band.hit), percent(band.sunk), band.mean_hits.toFixed(2)]);
  return [
    plot(`${result.title}: the chances by range. The table has the figures.`, run, address),
    figures([`Range in ${result.unit}`, "To hit", "To sink", "Mean hits"], rows),
    h("p", "hint", "There is no shot from further off. ", !result.exact && "Some chances are estimated. ", result.source && ["Damage: ", sourceMark(result.source)]),
  ];
}

/** @param {any} result */
function attack(result) {
  const rows = result.rows.map((/** @type {any} */ { label, base, changed, difference, mean }) => [
    ...[label, figure(base, !mean), figure(changed, !mean)],
    difference !== null && h("b", null, signed(difference, !mean)),
  ]);
  return [verdict(result), whatChanged(result.described), figures(["", "As it is", "Changed", "Difference"], rows)];
}

/** @type {Record<string, (result: any, run: any, address: string, use: Use) => Child>} */
const RESULTS = { simulate: simulation, compare: comparison, sweep, balance, chart, attack };

/** A finished run's result. One that was stopped with nothing to show says only that. @param {string} tool @param {any} run @param {string} address @param {Use} use */
export function resultOf(tool, run, address, use) {
  const { result } = run;
  if (result.battles === 0 || result.points?.length === 0) return [verdict(result)];
  const outdated = run.outdated && h("p", "notice bad", "The scenario has been changed since this run, so play the battles again.");
  return [outdated, RESULTS[tool](result, run, address, use), saves(run, address)];
}
