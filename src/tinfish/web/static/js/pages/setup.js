// Setting up a game of one's own. What is edited is a scenario file's contents, and the server checks it as one.

import { Problem, download, get, post, remove, url } from "../api.js";
import { fill, h, stylesheet } from "../dom.js";
import { attempt, button, confirmed, counted, field, fileButton, problems, showProblem, toast } from "../parts.js";
import { battleCard } from "../tools/battle-editor.js";
import { carriedCard } from "../tools/carried.js";
import { latest, placeFaults, recallDraft, rememberDraft, savedUnlessTaken, textBox } from "../tools/controls.js";
import { boatsAsked } from "../tools/group-boats.js";
import { newerFigures } from "../tools/newer-figures.js";
import { emptyObjectives, keepLinks } from "../tools/objective-links.js";
import { openingChart } from "../tools/opening.js";
import { numberIn } from "../tools/scenario-fields.js";
import { sideEditor } from "../tools/side-editor.js";

await Promise.all([stylesheet("tools"), stylesheet("setup")]);

/** @typedef {import("../tools/scenario-fields.js").Part} Part */
/** @typedef {import("../tools/scenario-fields.js").RuleSet} RuleSet */
/** @typedef {{id: string, name: string, title: string, version?: string}} Kept the file that a draft came from, as it was then */

/** Something to change, in place of an empty form. @param {RuleSet} set @returns {Part} */
function afresh(set) {
  const half = set.opening_range / 2;
  /** @param {string} name @param {number} north @param {Part} group */
  const side = (name, north, group) => ({ name, objectives: [{ goal: "sink" }], groups: [{ at: [0, north], heading: north > 0 ? 180 : 0, ...group }] });
  const flotilla = () => ({ ships: [{ like: "destroyer", count: 4 }] });
  const sides = set.boats
    ? [
        { ...side("Raiders", -half, { name: "First Flotilla", boats: { vosper: 4 } }), navy: Object.values(set.boats.navies)[0] },
        side("Defenders", half, { name: "Convoy", ships: ["destroyer", { like: "transport", count: 2 }] }),
      ]
    : [side("Blue", -half, { name: "Blue Flotilla", ...flotilla() }), side("Red", half, { name: "Red Flotilla", ...flotilla() })];
  return { rules: set.name, title: "My battle", turns: 12, conditions: set.boats ? { boats_out: "yes" } : {}, sides };
}

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, { query, signal }) {
  /** @type {{sets: RuleSet[], scenarios: {id: string, title: string, rules: string}[], own: {id: string, name: string, version: string}[], words: Record<string, string[]>}} */
  let known = await get("/api/setup", signal);
  // The draft outlives the page, so that a stray tap or a reload loses nothing.
  /** @type {{scenario: Part, kept: Kept | null, dirty: boolean, from?: string}} */
  let { scenario, kept, dirty, from } = recallDraft("setup.draft") ?? { scenario: afresh(known.sets[0]), kept: null, dirty: false };
  /** @type {import("../tools/opening.js").Opening | undefined} */
  let opening;
  let faults = 0;
  /** Why it makes no game, though it has no fault. @type {string[]} */
  let unready = [];
  /** What each group's navy may deploy. @type {WeakMap<Part, import("../tools/boat-offer.js").Offer | string>} */
  const offers = new WeakMap();
  /** @type {Map<Part, (offer?: import("../tools/boat-offer.js").Offer | string) => void>} */
  const offerShowers = new Map();
  let drawObjectives = () => {};
  const [tools, form, chart, status] = [h("div", "row file-tools"), h("div", "stack"), h("div", "stack tight"), h("span", { class: "status", role: "status" })];
  const [doubts, fromBench] = [h("div", "doubts"), h("div", "doubts")];
  const fileTools = h("section", { class: "stack tight", "data-problems": "", "aria-label": "Scenario file" }, tools, problems());
  const ruleSet = () => known.sets.find((each) => each.name === scenario.rules) ?? known.sets[0];
  const own = () => (kept && kept.title === scenario.title && known.own.some((each) => each.id === kept?.id) ? kept : null);

  const figures = newerFigures(() => scenario, () => (draw(), changed()));
  const checkScenario = latest(
    () => post("/api/setup/check", { scenario }, signal),
    (answer) => {
      const errors = [...answer.errors, ...emptyObjectives(scenario)];
      [opening, faults] = [answer.opening, errors.length];
      unready = [...answer.refused.map((/** @type {Part} */ each) => each.message), ...(answer.doubts ?? [])];
      showProblem(foot, new Problem(400, { errors: placeFaults(form, errors), refused: answer.refused }));
      fill(doubts, answer.doubts?.map((/** @type {string} */ each) => h("p", "notice small", each)));
      if (faults) fill(status, button(`⚠\ufe0e ${counted(faults, "fault")}: show`, showFault, "danger small"));
      else if (unready.length) fill(status, answer.refused.length ? "✕ Refused, unless house rules allow it" : "⚠\ufe0e Not ready");
      else fill(status, `✓ ${opening?.ships.length} ships${ruleSet().boats ? " and boats" : ""}, ready to play`);
      drawChart();
      figures.check();
    },
    (problem) => {
      fill(status, "Not checked");
      showProblem(foot, problem);
    },
  );
  const checkBoats = latest(
    () => post("/api/setup/boats", boatsAsked(scenario), signal),
    (answer) => {
      for (const [place, group] of scenario.sides.flatMap((/** @type {Part} */ side) => side.groups).entries()) {
        offers.set(group, answer.offers[place]);
        offerShowers.get(group)?.(answer.offers[place]);
      }
    },
    () => {}, // the scenario's own check says what is wrong
  );
  /** @type {Promise<unknown>} */
  let checking = Promise.resolve();
  function check() {
    checking = Promise.all([checking, checkScenario()]);
    if (ruleSet().boats) checkBoats();
  }
  const faulty = () => faults > 0 || emptyObjectives(scenario).length > 0;

  function showFault() {
    const place = form.querySelector("[aria-invalid]") ?? form.querySelector(".error:not(:empty)");
    place?.scrollIntoView({ block: "center" });
    if (place instanceof HTMLInputElement) place.focus();
  }

  const store = () => rememberDraft("setup.draft", { scenario, kept, dirty, from });
  function changed() {
    dirty = true;
    keepLinks(scenario);
    store();
    check();
  }

  function drawChart() {
    const moved = () => {
      draw();
      changed();
    };
    fill(chart, openingChart(opening, scenario.sides, ruleSet().unit, moved));
  }

  const mayLeave = async () => !dirty || confirmed("Discard this set-up?", "It has not been saved.", "Discard it");

  /** @param {string} id a scenario's, or a slash and a rule set's to start afresh @param {string[][]} [changes] the bench's keys, with their values */
  async function open(id, changes = []) {
    known = await get("/api/setup", signal);
    const [set, mine] = [known.sets.find((each) => id === `/${each.name}`), known.own.find((each) => each.id === id)];
    const tried = changes.length > 0 && (await post("/api/setup/changed", { id, changes }, signal));
    scenario = tried ? tried.scenario : set ? afresh(set) : await get(url("/api/setup/scenario", { id }), signal);
    fill(fromBench, tried && h("p", { class: "notice good small", role: "status" }, `${tried.described.join(". ")}. Save to keep it.`));
    if (!set && !mine) {
      // A changed battle is no longer the lesson that it was, nor to be held against the record.
      Object.assign(scenario, { title: `${scenario.title.slice(0, 60)} (my version)`, lessons: undefined });
      for (const side of scenario.sides) side.record = undefined;
    }
    [kept, dirty, opening, from] = [mine ? { ...mine, title: scenario.title } : null, !!tried, undefined, id];
    store();
    drawAll();
  }

  function drawAll() {
    drawTools();
    draw();
    check();
  }

  /** Gives its id, unless the user thought better of it. */
  async function save() {
    await checking;
    if (faulty()) return showFault();
    known = await get("/api/setup", signal);
    if (!dirty && known.own.some((each) => each.id === own()?.id && each.version === own()?.version)) return own()?.id;
    const saved = await savedUnlessTaken((overwrite) => post("/api/setup/save", { scenario, name: own()?.name ?? "", overwrite, replaces: own()?.version }));
    if (!saved) return;
    known = await get("/api/setup", signal);
    [kept, dirty, from] = [{ ...saved, title: scenario.title }, false, saved.id];
    fill(fromBench);
    store();
    drawTools();
    return saved.id;
  }

  /** @param {File} file */
  async function upload(file) {
    if (!(await mayLeave())) return;
    const saved = await savedUnlessTaken((overwrite) => post(url("/api/setup/upload", { file: file.name, overwrite }), file));
    if (!saved) return;
    await open(saved.id);
    toast(`“${scenario.title}” is now among your scenarios.`);
  }

  function drawTools() {
    const option = (/** @type {string} */ value, /** @type {string} */ label) => h("option", { value }, label);
    const builtIn = known.scenarios.filter(({ id }) => !known.own.some((each) => each.id === id));
    const list = h(
      "select",
      { name: "start", "data-key": "start" },
      known.sets.map((set) => h("optgroup", { label: set.title }, option(`/${set.name}`, `Afresh: ${set.title}`), builtIn.filter((each) => each.rules === set.name).map((each) => option(each.id, each.title)))),
      known.own.length > 0 && h("optgroup", { label: "Yours" }, known.own.map((each) => option(each.id, each.name))),
    );
    list.value = from ?? "";
    list.value ||= `/${scenario.rules}`;
    const mine = () => known.own.find((each) => each.id === list.value);
    const removeFile = async () => {
      if (!(await confirmed(`Remove “${mine()?.name}”?`, "Games of it that have begun are kept.", "Remove it"))) return;
      await remove(url("/api/setup/scenario", { name: mine()?.name }));
      known = await get("/api/setup", signal);
      drawTools();
    };
    const remover = button("Remove", removeFile, { class: "danger", hidden: !mine() });
    const downloader = button("Download", () => (faulty() ? showFault() : download("/api/setup/download", { scenario })));
    const start = async () => {
      remover.hidden = !mine();
      await ((await mayLeave()) ? open(list.value) : drawTools());
    };
    list.addEventListener("change", () => attempt(fileTools, start));
    fill(tools, field("Start from", list), button("Start again", start), remover, fileButton("Upload a scenario", ".toml,.txt", upload), downloader, h("a", { class: "button", href: "#/surprise" }, "Surprise me"));
  }

  function draw() {
    keepLinks(scenario);
    offerShowers.clear();
    /** @type {import("../tools/scenario-fields.js").Editor["onOffer"]} */
    const onOffer = (group, showOffer) => {
      offerShowers.set(group, showOffer);
      showOffer(offers.get(group));
    };
    const editor = { scenario, set: ruleSet(), words: known.words, changed, redraw: draw, onOffer };
    const sides = [0, 1].map((number) => sideEditor(editor, number));
    drawObjectives = () => sides.forEach((side) => side.drawObjectives());
    const unfolded = [...form.querySelectorAll("details")].filter((each) => each.open).map((each) => each.dataset.fold);
    fill(
      form,
      h("div", "columns", battleCard(editor, signal), h("section", "card stack tight", h("h2", null, "The opening"), openingFields(editor, form), chart)),
      h("div", "columns", sides.map((side) => side.element)),
      carriedCard(editor),
      h("datalist", { id: "ports" }, editor.set.boats?.ports.map((value) => h("option", { value }))),
    );
    for (const each of form.querySelectorAll("details")) each.open ||= unfolded.includes(each.dataset.fold);
    drawChart();
  }
  // Objectives list groups by name.
  form.addEventListener("input", (event) => /groups\/\d+\/name$/.test(/** @type {HTMLInputElement} */ (event.target).name ?? "") && drawObjectives());

  // How it is to be played, if that was chosen on the way here.
  const onward = Object.fromEntries(["way", "dice", "rules"].map((choice) => [choice, query.get(choice)]));
  /** @param {(id: string) => string} page where to go */
  async function saveAndGo(page) {
    await checking;
    if (!faulty() && unready.length && !(await confirmed("It is not ready to play", unready.join(" "), "Save and go on"))) return;
    const id = await save();
    if (id) location.hash = page(id);
  }
  const actions = [
    button("Save and play", () => saveAndGo((id) => url(`#/scenario/${encodeURIComponent(id)}`, onward)), "primary"),
    button("Save and test", () => saveAndGo((id) => `#/bench/simulate?scenario=${encodeURIComponent(id)}`), { title: "See how even it is, on the bench" }),
    button("Save", async () => (await save()) && toast("Saved. It is with the other scenarios on the home page.")),
  ];
  const foot = h("div", { class: "action-bar", "data-problems": "" }, problems(), fromBench, doubts, status, h("span", "row", actions));
  const asked = query.get("from");
  const changes = query.getAll("key").map((key, place) => [key, query.getAll("to")[place] ?? ""]);
  history.replaceState(null, "", "#/setup");
  const openAsked = async () => asked && (await mayLeave()) && attempt(fileTools, () => open(asked, changes));
  // Unless it is to be asked about, the last draft is not shown: on a slow phone it would pass for the one that is coming.
  const asksFirst = dirty;
  if (!asksFirst) await openAsked();
  fill(root, h("div", "stack setup", h("h1", null, "Set up a game"), fileTools, figures.element, form, h("div", "foot", foot)));
  if (!form.hasChildNodes()) drawAll();
  if (asksFirst) await openAsked();
}

/** The second side moves as one, with its patrol lines and the reports of it, to a range and bearing from the first. @param {import("../tools/scenario-fields.js").Editor} editor @param {Element} form */
function openingFields({ scenario, set, changed }, form) {
  const [first, second] = scenario.sides.map((/** @type {Part} */ side) => side.groups[0]);
  const apart = () => [0, 1].map((axis) => second.at[axis] - first.at[axis] || 0);
  const tidy = (/** @type {number} */ number) => Math.round(number * 100) / 100;
  const move = () => {
    const [distance, degrees] = [range, bearing].map((box) => numberIn(box.value));
    const sound = typeof distance === "number" && distance >= 0 && typeof degrees === "number";
    fill(error, !sound && "Give the range and the bearing as numbers, such as 40 and 90.");
    if (!sound) return;
    const shift = [Math.sin, Math.cos].map((part, axis) => distance * part((degrees * Math.PI) / 180) - apart()[axis]);
    /** @param {number[] | undefined} at @param {string} address */
    const shifted = (at, address) =>
      at?.forEach((each, axis) => {
        at[axis] = tidy((Number(each) || 0) + shift[axis]);
        /** @type {HTMLInputElement} */ (form.querySelector(`[name="${address}/${axis}"]`)).value = String(at[axis]);
      });
    for (const [place, { at, patrol }] of scenario.sides[1].groups.entries()) {
      shifted(at, `sides/1/groups/${place}/at`);
      for (const end of [0, 1]) shifted(patrol?.[end], `sides/1/groups/${place}/patrol/${end}`);
    }
    for (const [place, { at }] of (scenario.sides[0].reports ?? []).entries()) shifted(at, `sides/0/reports/${place}/at`);
    changed();
  };
  const [range, bearing] = ["range", "bearing"].map((name) => textBox(name, "", move, { inputmode: "decimal" }));
  const error = h("span", { class: "error", role: "alert" });
  const measure = () => {
    const [east, north] = apart();
    [range.value, bearing.value] = [Math.hypot(east, north), ((Math.atan2(east, north) * 180) / Math.PI + 360) % 360].map((each) => String(+each.toFixed(1)));
  };
  measure();
  /** @type {HTMLElement} */ (form).onchange = (event) => /** @type {HTMLInputElement} */ (event.target).name?.includes("/at/") && measure();
  return [h("div", "fields", field(`Opening range, ${set.unit}`, range), field("Second side bears", bearing)), error];
}
