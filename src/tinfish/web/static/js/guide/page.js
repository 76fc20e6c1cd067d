// Enter your rulebook: a step for each part of the book, with a test attack beside it.

import { download, get, url } from "../api.js";
import { fill, h, stylesheet } from "../dom.js";
import { attempt, button, field, problems, segmented, select, sourceMark, toast } from "../parts.js";
import { textBox } from "../tools/controls.js";
import { RuleFile } from "../tools/rule-file.js";
import { drawParts } from "./parts.js";
import { trialPanel } from "./trial.js";

await Promise.all(["tapping", "attack", "guide"].map(stylesheet));

/** @import {RuleSet} from "../tools/rule-draft.js" */
/** @typedef {{id: string, title: string, lead: string, parts: import("./parts.js").Part[], tests: string[], also: string[]}} Step */

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function showGuide(root, { path: [, wantedSet, wantedStep], query, signal }) {
  /** @type {RuleSet[]} */
  let sets = (await get("/api/rulebook", signal)).sets;
  const name = sets.find((each) => each.name === wantedSet)?.name ?? sets[0].name;
  /** @type {{steps: Step[], lists: import("./parts.js").Guide["lists"], trials: Record<string, object>}} */
  let { steps, lists, trials } = await get(`/api/rulebook/guide/${name}`, signal);
  let step = steps.find((each) => each.id === wantedStep) ?? steps[0];
  const [top, tabs, form, standing] = [h("div", "row file-tools filters"), h("nav", { class: "guide-steps", "aria-label": "Steps" }), h("div", "stack"), h("div", "stack tight")];
  const rules = new RuleFile(form, { redraw: draw, showFault, onchecked }, signal);
  rules.only = name;
  const { draft } = rules;
  const trial = trialPanel(signal);
  trial.start(trials);
  const naming = textBox("name", "", (text) => ((rules.name = text), rules.changed()), { placeholder: "Name your rules", "aria-label": "Name to save as", maxlength: 80 });
  const lead = h("p", "lead", "Have your book open, and copy it in its own words. Skip what it does not have: Tinfish's stand-in stays there.");
  const toTrial = button("Test it", () => trial.element.scrollIntoView(), "to-trial");
  const stepOf = (/** @type {string} */ key) => steps.find((each) => [...each.parts.map((part) => part.key), ...each.also].some((start) => start && key.startsWith(start)));
  const onRulesPage = () => url(`#/rules/${name}`, { file: rules.file });

  /** @param {Step} to */
  function go(to) {
    step = to;
    draw();
    onchecked();
    if (tabs.getBoundingClientRect().top < 0) tabs.scrollIntoView();
  }

  function showFault() {
    const home = stepOf(rules.faults[0].field ?? "");
    if (home && home !== step) go(home);
    if (!rules.focusFault()) toast(`${rules.faults[0].message} Mend it under Rules.`);
  }

  function onchecked() {
    const { trial: token, stand_ins } = rules.checked;
    trial.show(step.tests, token);
    if (!stand_ins) return;
    const line = (/** @type {import("../tools/rule-file.js").StandIn} */ { key, title, rule }) => {
      const home = stepOf(key);
      return h("li", null, home ? button(title, () => go(home), "quiet small") : h("a", { class: "button quiet small", href: onRulesPage() }, title), sourceMark("stand-in", rule));
    };
    fill(standing, stand_ins[name].length ? h("ul", "stand-ins", stand_ins[name].map(line)) : h("p", null, "None. Every table is yours."));
  }

  async function reload() {
    [{ sets }, { steps, lists, trials }] = await Promise.all([get("/api/rulebook", signal), get(`/api/rulebook/guide/${name}`, signal)]);
    trial.start(trials);
    step = steps.find((each) => each.id === step.id) ?? steps[0];
    draw();
    rules.check();
  }

  async function save() {
    if (rules.faults.length) return showFault();
    rules.name = rules.name.trim() || "My rulebook";
    if (!(await rules.save())) return;
    toast(`Saved. Choose “${rules.file}” when you start a game, attack or print.`);
    draw();
  }

  /** @param {string} file */
  async function open(file) {
    if (await rules.mayLeave()) await attempt(null, () => rules.open(file));
    draw();
    rules.check();
  }

  function finish() {
    const saved = (/** @type {() => unknown} */ work) => async () => {
      if (rules.dirty || !rules.file) await save();
      if (!rules.dirty && rules.file) await work();
    };
    const card = () => download(url("/api/print/page/card", { for: name, rules: rules.file }));
    return [
      h("section", { class: "block stack tight", "aria-label": "Stand-ins still in use" }, h("h4", null, "Stand-ins still in use"), h("p", "small muted", "These are Tinfish's own design. Where your book has its own, enter it. Where it agrees or is silent, leave them."), standing),
      h(
        "div",
        "block row",
        button("Save and start a game", saved(() => (location.hash = url(`#/ships/${name}`, { list: lists.find((each) => each.sound)?.name, show: "game", rules: rules.file, way: "table" }))), "primary"),
        button("Print the card", saved(card)),
        button("Download to share", saved(() => download("/api/rulebook/download", rules.body()))),
        h("a", { class: "button quiet", href: onRulesPage() }, "See every rule"),
      ),
    ];
  }

  function draw() {
    if (signal.aborted) return;
    history.replaceState(null, "", url(`#/rules/enter/${name}/${step.id}`, { file: rules.file }));
    const set = /** @type {RuleSet} */ (sets.find((each) => each.name === name));
    const [before, after] = [-1, 1].map((way) => steps[steps.indexOf(step) + way]);
    const files = /** @type {import("../parts.js").Choice[]} */ ([["", "A new rulebook"], ...rules.saved.map((each) => each.name)]);
    [naming.value, lead.hidden, toTrial.hidden] = [rules.name, !!before, !step.tests.length];
    fill(
      top,
      segmented("Your game", "set", sets.map((each) => [each.name, each.title]), name, (to) => (location.hash = url(`#/rules/enter/${to}`, { file: rules.file }))),
      rules.saved.length > 0 && field("Working on", select("file", files, rules.file, open)),
    );
    fill(tabs, steps.map((each, place) => h("button", { type: "button", "aria-current": each === step ? "step" : null, "data-key": each.id, onclick: () => go(each) }, h("b", null, place + 1), each.title)));
    fill(
      form,
      h("article", { class: "card rule", "aria-label": step.title }, h("h2", null, step.title), h("p", "muted", step.lead), drawParts(step.parts, { set, draft, placed: steps.flatMap((each) => each.parts.map((part) => part.key)), lists, reload }), !after && finish()),
      h("div", "row spread", before ? button(`‹ ${before.title}`, () => go(before)) : h("span"), after && button(`Next: ${after.title} ›`, () => go(after), "primary")),
    );
    rules.mark();
  }

  await (!rules.dirty && query.get("file") ? attempt(null, () => rules.open(query.get("file") ?? "")) : rules.list());
  draft.editing = true;
  const bar = h("div", { class: "action-bar", "data-problems": "" }, problems(), naming, rules.status, h("span", "row", toTrial, button("Save", save, "primary")));
  fill(root, h("div", "stack rules guide", h("header", "row", h("h1", null, "Enter your rulebook"), top), lead, tabs, rules.warnings, h("div", "guide-body", form, trial.element), h("div", "foot", bar)));
  draw();
  rules.check();
}
