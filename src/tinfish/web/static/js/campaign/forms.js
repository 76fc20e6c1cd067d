// Any of a campaign's lines as a dialog, drawn from Tinfish's description of it.

import { Problem, newToken, post } from "../api.js";
import { fill, h } from "../dom.js";
import { attempt, bar, clearProblems, dialog, eventLog, problems, showProblem } from "../parts.js";
import { latest } from "../tools/controls.js";
import { rolling } from "../tools/rolling.js";
import { control, forcesFor } from "./controls.js";

/** @import {Force, Form, Part, State, Values} from "./types.js" */
/** @import {OpenCampaign} from "./open.js" */

/** A contact begins with the first force that could make it, against the first of the enemy's. @param {State} state @param {Form} form @param {Values} values */
function suggest(state, form, values) {
  /** @type {Force | undefined} */
  let ours;
  for (const part of form.parts.filter((each) => !each.optional && ["force", "forces", "ships"].includes(each.sort))) {
    const able = forcesFor(state, part).filter((force) => force.ships.length > 0 && force.side !== ours?.side);
    const given = able.find((force) => [values[part.name]].flat().includes(force.name));
    const force = given ?? able.find((each) => ours && !each.flotilla) ?? able[0];
    if (force && !values[part.name]) values[part.name] = part.sort === "force" ? force.name : [force.name];
    ours ??= force;
  }
}

/** @param {OpenCampaign} campaign @param {string} verb @param {Values} [values] what is already known */
export function openForm(campaign, verb, values = {}) {
  const form = /** @type {Form} */ (campaign.form(verb));
  if (form.rolls || form.group === "Battles") suggest(campaign.state, form, values);
  /** @type {import("./controls.js").Filling} */
  const filling = { state: campaign.state, values, changed: () => {}, watchers: [] };
  const changed = () => (filling.watchers.forEach((watcher) => watcher()), filling.changed());
  // What is seldom changed is folded away, so that a contact's dice or a battle's button are on a phone's screen.
  const isRare = (/** @type {Part} */ part) => part.optional && (form.rolls || (form.group === "Battles" && part.sort !== "flags"));
  const [main, more] = [false, true].map((folded) =>
    form.parts.filter((part) => isRare(part) === folded).map((part) => control(part, { ...filling, changed })),
  );
  const extras = more.length > 0 && h("details", null, h("summary", null, "Conditions and choices"), h("div", "stack", more));
  const fields = h("form", { class: "stack campaign-form", onsubmit }, main, extras, problems());
  const submit = h("button", "primary", form.title);
  const box = dialog(form.title, h("p", "muted small", form.says), fields);
  const first = fields.querySelector("input, select, button");
  if (first instanceof HTMLElement && matchMedia("(pointer: fine)").matches) first.focus(); // on Close, a typed space would lose the form

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (form.rolls || submit.disabled) return;
    submit.disabled = true;
    await attempt(fields, () => campaign.enter({ verb, values }).then(() => box.close()));
    submit.disabled = false;
  }

  if (!form.rolls) return fields.append(submit);
  filling.changed = addDice(campaign, form, values, fields, () => box.close());
  changed();
}

/**
 * The odds and the dice, below a contact's fields. Gives what to call when those change.
 * @param {OpenCampaign} campaign @param {Form} form @param {Values} values @param {HTMLElement} fields @param {() => void} close
 */
function addDice(campaign, { verb, parts }, values, fields, close) {
  let token = newToken();
  const dice = rolling(campaign.address("/lines"), () => ({ verb, values, token }), campaign.signal, (result) => {
    close();
    attempt(null, () => campaign.refresh(result.events));
  });
  const odds = h("div", "campaign-odds");
  fields.after(odds, dice.element);
  const isFilled = () => parts.every((part) => part.optional || [values[part.name] ?? ""].flat().some(Boolean));
  /** @param {string} route */
  const ask = (route) => (isFilled() ? post(campaign.address(route), { verb, values }, campaign.signal) : Promise.resolve(null));
  const showOdds = latest(() => ask("/odds"), (found) => fill(odds, found && oddsOf(found)), () => fill(odds));
  /** @param {Problem} problem */
  function failed(problem) {
    dice.start(null);
    showProblem(fields, problem);
  }
  const check = latest(
    () => ask("/check"),
    (found) => {
      clearProblems(fields);
      if (found && !found.next) return failed(new Problem(400, found));
      dice.start(found?.next ?? null);
      return found && showOdds();
    },
    failed,
  );
  return () => {
    token = newToken();
    fill(odds);
    dice.wait();
    check();
  };
}

/** @param {{summary: string, estimate: string | null, events: import("../parts.js").LogEvent[], charts: {title: string, bars: [string, number, string][]}[]}} odds */
function oddsOf({ summary, estimate, events, charts }) {
  const drawn = charts.map(({ title, bars }) => [h("h4", null, title), bars.map(([label, share, figure]) => bar(label, share, figure))]);
  return h("details", null, h("summary", null, summary), estimate && h("p", "hint", estimate), eventLog(events), drawn);
}
