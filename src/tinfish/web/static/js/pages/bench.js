// The designer's bench: a tool's form on one side, and its run on the other.

import { get } from "../api.js";
import { formFor, stillWanted } from "../bench/forms.js";
import { resultOf } from "../bench/results.js";
import { runsFrom } from "../bench/watching.js";
import { ledgerWith, pointsForBattle } from "../campaign/balancing.js";
import { fill, h, stylesheet } from "../dom.js";
import { engineNotice } from "../engine_notice.js";
import { problems, segmented } from "../parts.js";

await stylesheet("bench");

/** Each tool's name, its button, and the question that it answers. @type {Record<string, string[]>} */
const TOOLS = {
  simulate: ["Simulate", "Play the battles", "Is this scenario fair? Have the computer play it many times."],
  compare: ["Compare", "Compare", "What does a change do? Play the same battles, on the same luck, with it and without."],
  sweep: ["Sweep", "Sweep", "How many is too many? Try a force's size, the points, the range, a ship's speed or a setting over a range."],
  balance: ["Make it even", "Suggest the points", "What should the objectives be worth? Find the points that give both sides the same chance."],
  chart: ["Odds chart", "Draw the chart", "How close must I get? See the chance to hit and to sink at every range."],
  attack: ["One attack", "Compare the odds", "What does a change do to one attack? See the exact odds side by side."],
};
/** Each tool is a page of its own, and the arrow keys should still go from one to the next. */
let cameByTabs = false;

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, { path, query, signal }) {
  const tool = Object.hasOwn(TOOLS, path[0]) ? path[0] : "simulate";
  const [, action, question] = TOOLS[tool];
  const address = `/api/bench/${tool}`;
  const [choices, latest, { campaigns }] = await Promise.all([get("/api/bench", signal), get(address, signal), get("/api/campaigns", signal)]);
  // A campaign's link names its battle, which may have changed since the last run.
  const scenario = query.get("scenario");
  if (scenario) history.replaceState(null, "", `#/bench/${tool}`);
  const last = !scenario && stillWanted(latest) ? latest : null;
  const { fields, asked, offerFewer } = formFor(tool, choices, last?.asked ?? (scenario ? { scenario } : undefined));
  const answer = h("section", { class: "card stack", "aria-label": "Result" }, h("p", "lead", question));
  const engine = engineNotice();
  engine.showIf(!["chart", "attack"].includes(tool)).then((slow) => slow && offerFewer());
  const form = h("form", { class: "card stack", novalidate: true }, fields, engine.notice, problems(), h("button", "primary", action));
  /** @param {any} run */
  function shown(run) {
    const played = choices.scenarios.find((/** @type {{id: string}} */ { id }) => id === run.asked.scenario);
    const ledger = ledgerWith(campaigns, run.asked.scenario);
    const isSetting = (/** @type {string[]} */ [key]) => choices.settings[played.rules].some((/** @type {{key: string}} */ each) => each.key === key);
    /** Set up makes the changes, and the user saves them there. @type {import("../bench/results.js").Use} */
    const use = (changes, label) => {
      if (!played || ledger || run.outdated || changes.some(isSetting)) return null;
      const query = new URLSearchParams([["from", played.id], ...changes.flatMap(([key, to]) => [["key", key], ["to", to]])]);
      return h("a", { class: "button small use", href: `#/setup?${query}` }, label);
    };
    const title = played && h("p", "eyebrow", played.title);
    return [title, ...resultOf(tool, run, address, use), tool === "balance" && ledger && pointsForBattle(run, ledger)];
  }
  const watch = runsFrom({ address, form, answer, question, asked, signal, resultOf: shown });
  const names = Object.entries(TOOLS).map(([name, [label]]) => /** @type {const} */ ([name, label]));
  const tabs = segmented("Tool", "tool", names, tool, (name) => {
    cameByTabs = true;
    location.hash = `#/bench/${name}`;
  });
  fill(root, h("div", "stack bench", h("h1", null, "The designer's bench"), tabs, h("div", "bench-columns", form, answer)));
  if (cameByTabs) /** @type {HTMLElement} */ (tabs.querySelector(":checked")).focus({ preventScroll: true });
  cameByTabs = false;
  if (last) await watch(last);
}
