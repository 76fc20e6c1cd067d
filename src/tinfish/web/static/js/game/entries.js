// A table game's entries, made by tapping. Each builds the same line that could have been typed, and shows it.

import { get, url } from "../api.js";
import { fill, h } from "../dom.js";
import { button, capital, chip, dialog, field, problems, segmented, select } from "../parts.js";
import { tacticConditions } from "../tactic_conditions.js";
import { rulers } from "../tools/ruler.js";
import { showOutcome } from "./last_die.js";
import { enter } from "./line.js";
import { dropPastRefusals } from "./refusals.js";
import { inThisTurn, shipLog } from "./ships.js";

/** @import {LogEvent} from "./types.js" */
/** @import {Ship} from "./views.js" */
/** @import {Live} from "./live.js" */

/** @type {Record<string, string>} */
const CAUSES = { torpedo: "A torpedo", guns: "Gunfire" };
/** Words of a typed line that would not explain themselves on a button. @type {Record<string, string>} */
const LABELS = { ends: "Ahead or astern", "no-damage": "Roll to hit only", mine: "Strikes a mine", through: "Gets through" };
const MOST_SIDE_BY_SIDE = 16;
/** Each shooter's last target, which is most often her next. @type {Map<string, string>} */
const lastTargets = new Map();
/** @param {string} word */
const spoken = (word) => LABELS[word] ?? (word.length > 2 ? capital(word.replaceAll("-", " ")) : word.toUpperCase());

/** @param {Live} live @param {HTMLDialogElement} box @param {LogEvent[]} events */
function showResult(live, box, events) {
  box.close();
  showOutcome(live, events);
}

/** @param {Live} live @param {Ship} ship */
export function attackDialog(live, ship) {
  const { view } = live;
  const forms = live.about.forms.filter((each) => view.umpiring?.attacks[ship.number].includes(each.verb));
  const group = view.groups.find((each) => each.id === ship.group && each.ships.length > 1);
  const enemies = view.groups.filter((each) => each.side !== ship.side && each.ships.length);
  const present = view.groups.flatMap((each) => each.ships);
  const fighting = inThisTurn(live);
  // A ship that has gone down can only be making an attack of an earlier phase.
  let kind = forms.find((each) => (each.phase === view.doing) === present.includes(ship.number)) ?? forms[0];
  let chosenShooter = "";
  const [body, sticks, preview] = [h("div", "stack tight"), h("div", "stack tight"), h("code", "preview")];
  /** Conditions and flags, of whichever weapon. @type {Set<string>} */
  const added = new Set();
  const form = h("form", { class: "stack", novalidate: true, oninput: refresh, onsubmit: submit });
  /** @param {string} name */
  const value = (name) => String(new FormData(form).get(name) ?? "").trim();

  function line() {
    const range = /\d$/.test(value("range")) ? value("range") + kind.unit : value("range");
    const words = [...kind.conditions.map((each) => each.name), ...kind.flags].filter((each) => added.has(each));
    const [count, plus] = [Number(value("count")) > 0 && `x${value("count")}`, Number(value("modifier"))];
    const rest = [
      range,
      count,
      ...words,
      plus && `${plus > 0 ? "+" : ""}${plus}`,
      value("more"),
      value("dice"),
    ];
    return [value("shooter") || ship.id, kind.verb, value("target"), ...rest].filter(Boolean).join(" ");
  }

  function refresh() {
    preview.textContent = line();
    fill(sticks, rulers(kind.rulers[ship.number] ?? [], range.value, tapRange));
  }

  /** With real dice nothing is entered until they are rolled, so the range leads straight to them. @param {string} tapped */
  function tapRange(tapped) {
    range.value = tapped;
    refresh();
    if (live.state.real_dice && !value("dice")) submit();
  }

  /** @param {Event} [event] */
  async function submit(event) {
    event?.preventDefault();
    const missing = kind.unit && !value("range") && form.querySelector("[data-field=range]");
    if (missing) {
      fill(/** @type {Element} */ (missing.querySelector(".error")), "Give the range.");
      return missing.querySelector("input")?.focus();
    }
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await enter(live, form, line, (events) => {
      lastTargets.set(ship.id, value("target"));
      showResult(live, box, events);
    });
    form.ariaBusy = null;
  }

  /** @param {string} word @param {string} [says] */
  function toggle(word, says = "") {
    const each = chip(spoken(word), added.has(word), (on) => {
      if (on) added.add(word);
      else added.delete(word);
      refresh();
    });
    return Object.assign(each, { title: says });
  }

  // These are made once, so that they keep what was typed when the weapon is changed.
  const plain = { autocomplete: "off", autocapitalize: "off" };
  const range = h("input", { name: "range", inputmode: "decimal", ...plain });
  const dice = h("input", { name: "dice", ...plain, placeholder: live.state.real_dice ? "asked for" : "Tinfish rolls" });
  const [modifier, other] = [h("input", { name: "modifier", type: "number" }), h("input", { name: "more", ...plain })];
  const more = h("details");

  function draw() {
    const ships = view.ships
      .filter((each) => each.side !== ship.side && fighting.has(each.number))
      .sort((one, other) => Number(one.status === "sunk") - Number(other.status === "sunk"));
    const shooter = chosenShooter || (kind.by_group && group ? group.id : ship.id);
    const whole = kind.by_group ? enemies.filter((each) => each.ships.length > 1) : [];
    const targets = [...whole, ...ships].map(
      (each) => /** @type {const} */ ([each.id, "status" in each && each.status === "sunk" ? `${each.name} (sunk)` : each.name]),
    );
    const mates = kind.for_group && group ? view.ships.filter((each) => each.group === group.id) : [ship];
    const carried = kind.batteries.filter((key) => mates.some(({ boxes }) => boxes.some((each) => each.key === key && each.full)));
    const flags = kind.flags.filter((each) => !kind.batteries.includes(each) || (carried.length > 1 && carried.includes(each)));
    const target = (targets.find(([id]) => id === (value("target") || lastTargets.get(ship.id))) ?? targets[0])?.[0];
    fill(
      body,
      group &&
        kind.for_group &&
        present.includes(ship.number) &&
        segmented(
          "Made by",
          "shooter",
          [
            [group.id, `All of ${group.name}`],
            [ship.id, ship.name],
          ],
          shooter,
          (chosen) => (chosenShooter = chosen),
        ),
      targets.length > MOST_SIDE_BY_SIDE
        ? field("Target", select("target", targets, target))
        : segmented("Target", "target", targets, target),
      kind.counted && segmented("How many", "count", [["0", "Usual"], "1", "2", "3", "4"], value("count") || "0"),
      h(
        "div",
        { class: "row chips", role: "group", "aria-label": "Conditions" },
        kind.conditions.filter((each) => !each.question).map((each) => toggle(each.name, each.says)),
        flags.map((each) => toggle(each)),
      ),
      tacticConditions(kind.conditions, added, refresh),
      kind.unit && live.state.real_dice && h("p", "small tap-range", "Last of all, tap the range, and roll."),
      kind.unit && sticks,
      h("div", "pair", kind.unit && field(`Range, ${kind.unit}`, range), field("Dice", dice)),
      more,
    );
    fill(
      more,
      h("summary", "small", "More"),
      h(
        "div",
        "pair",
        kind.conditions.length > 0 && live.may("modifier") && field("Modifier", modifier),
        field("Other words", other, "As in a typed line."),
      ),
    );
    refresh();
    if (matchMedia("(pointer: fine)").matches) (kind.unit ? range : dice).focus();
  }

  const weapon = segmented(
    "What",
    "verb",
    forms.map((each) => /** @type {const} */ ([each.verb, spoken(each.verb)])),
    kind.verb,
    (verb) => {
      kind = forms.find((each) => each.verb === verb) ?? kind;
      draw();
    },
  );
  fill(
    form,
    forms.length > 1 && weapon,
    body,
    h("footer", "stack tight", problems(), h("div", "row spread", preview, h("button", "primary", "Enter the attack"))),
  );
  const box = dialog(`${ship.name} attacks`, form);
  dropPastRefusals(live, form);
  draw();
}

/** Damage from the umpire's own tables, a correction to her log, or her leaving the table. @param {Live} live @param {Ship} ship */
export async function logDialog(live, ship) {
  /** @type {{figures: {word: string, now: number, most: number, halves: boolean, yes_or_no: boolean}[], effects: string[]}} */
  const { figures, effects } = await get(url(`${live.path}/corrections`, { name: ship.id }));
  /** @param {string} rest */
  async function send(rest) {
    if (box.ariaBusy) return;
    box.ariaBusy = "true";
    await enter(live, box, () => `${ship.id} ${rest}`, (events) => showResult(live, box, events));
    box.ariaBusy = null;
  }
  /** @param {() => unknown} work */
  const submitting = (work) => ({
    class: "stack tight",
    onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), work()),
  });
  const inputs = figures
    .filter((each) => !each.yes_or_no)
    .map(({ word, now, most, halves }) =>
      h("input", { type: "number", name: word, min: 0, max: most, step: halves || now % 1 ? 0.5 : 1, value: now, required: true }),
    );
  const ticks = figures.filter((each) => each.yes_or_no).map(({ word, now }) => h("input", { type: "checkbox", name: word, checked: now > 0 }));
  const changes = () => [
    ...inputs.filter((each) => each.value !== each.defaultValue).map((each) => `${each.name} ${each.value}`),
    ...ticks.filter((each) => each.checked !== each.defaultChecked).map((each) => `${each.name} ${Number(each.checked)}`),
  ];
  const [effect, amount] = [select("effect", effects), h("input", { name: "amount", value: "1", autocomplete: "off" })];
  const mishaps = [
    ...live.about.forms.filter((each) => !each.targeted).map((each) => each.verb),
    "through",
    "withdraws",
  ];
  // Once a phase is past, the cause decides where in the turn the damage falls, so it is never assumed.
  const causes = (live.view.umpiring?.causes ?? []).map((each) => /** @type {const} */ ([`from ${each}`, CAUSES[each]]));
  /** @type {HTMLFormElement} */
  const damage = h(
    "form",
    submitting(takeDamage),
    h("p", "eyebrow", "Damage from your own tables"),
    causes.length > 0 && segmented("Caused by", "cause", [...causes, ["", "Other"]], "unanswered"),
    h("div", "pair", field("Effect", effect), field("Amount, if any", amount)),
    h("div", "row", h("button", null, "Enter the damage")),
  );
  function takeDamage() {
    const cause = new FormData(damage).get("cause");
    const unanswered = cause === null && damage.querySelector("[data-field=cause] .error");
    if (unanswered) return fill(unanswered, "Say what caused it, so that it is settled in its own phase.");
    return send(`takes ${effect.value} ${amount.value} ${cause ?? ""}`.trim());
  }
  const correction = h(
    "form",
    submitting(() => (changes().length ? send(`set ${changes().join(" ")}`) : box.close())),
    h("p", "eyebrow", "A mistake in her log"),
    h(
      "div",
      "picks",
      inputs.map((each) => field(spoken(each.name), each)),
    ),
    h("div", "row", ticks.map((each) => h("label", "check", each, h("span", null, spoken(each.name))))),
    h("div", "row", h("button", null, "Correct her log")),
  );
  const fates = h(
    "div",
    "row",
    mishaps.map((verb) => button(spoken(verb), () => send(verb))),
  );
  const box = dialog(
    `The log of ${ship.name}`,
    problems(),
    shipLog(ship),
    inThisTurn(live).has(ship.number) && damage,
    ship.status === "afloat" && fates,
    correction,
  );
}
