// The dialog of one unfinished entry: the roll that is asked for, those already made, and what a correction will change.

import { fill, h } from "../dom.js";
import { attempt, button, capital, confirmed, counted, dialog, problems, toast } from "../parts.js";
import { TappedDice, notation, verdictMark } from "../tapped_dice.js";
import { keep, kept } from "./kept.js";

/** @import {Answer, LogEvent, Question, Step, Unfinished} from "./types.js" */
/** @import {Live} from "./live.js" */

/** @param {Live} live @param {Unfinished} entry */
export function waitingFor(live, { question }) {
  if (!question) return "Waiting for the umpire to accept a correction.";
  const roller = live.view.sides[question.side].name;
  if (live.view.fog?.shown === "side" && live.view.fog.side !== question.side) return `Waiting for ${roller} to roll.`;
  return `Waiting for ${roller} to roll ${notation(question)} for ${question.purpose}.`;
}

/** The faces that succeed, as in "HIT on 1-3". @param {Question} question */
function goodFaces({ verdicts, count, separate, alike }) {
  /** @type {{word: string, from: number, to: number}[]} */
  const runs = [];
  for (const [place, [word, succeeds]] of verdicts.entries()) {
    const [face, last] = [place + 1, runs.at(-1)];
    if (!succeeds || (!separate && face < count)) continue;
    if (last?.word === word && last.to === face - 1) last.to = face;
    else runs.push({ word, from: face, to: face });
  }
  const said = runs.map(({ word, from, to }, place) => `${word === runs[place - 1]?.word ? "" : `${word}${word.endsWith(" ON") ? " with" : " on"} `}${from}${to > from ? `-${to}` : ""}`);
  return `${said.length && separate && count > 1 && !alike ? "Next die: " : ""}${said.join(", ")}`;
}

/** @param {LogEvent} change */
function changeItem({ kind, text, facts }) {
  if (kind !== "change" || !facts) return h("li", "notice bad", text);
  const before = facts.was !== facts.now && h("span", "muted", `Before: ${facts.was}`);
  return h("li", null, h("b", null, facts.what), h("span", null, facts.now), before);
}

/** The latest comes first, and below the faces, so that those stay where they are. @param {Unfinished} entry */
function rolledSoFar({ rolled }) {
  const rows = rolled.map(({ purpose, total, verdict }) =>
    h("li", null, h("span", null, capital(purpose)), verdictMark(verdict), h("b", null, total)),
  );
  const list = h("ol", { class: "rolled", tabindex: 0, "aria-label": "Rolled so far" }, rows.reverse());
  return rows.length > 0 && h("div", null, h("p", "eyebrow", "Rolled so far"), list);
}

/**
 * Closing it only puts the entry aside.
 * @param {Live} live
 * @param {string} token
 * @param {{act: (step: Step) => Promise<Answer>, putAside: () => void}} hands
 */
export function diceDialog(live, token, { act, putAside }) {
  const keptAs = `${live.id} ${live.seat || live.about.seat.name} taps ${token}`;
  /** @type {Unfinished} */
  let entry;
  let over = false;
  const tapped = new TappedDice(sendFace, () =>
    keep(keptAs, tapped.waiting.length ? { rolls: entry.rolled.length, taps: tapped.waiting } : null),
  );
  const [asked, typing, controls, record] = [h("div", "stack tight"), h("div"), h("div", "row"), h("div")];
  const box = dialog("Roll the dice", h("div", "stack tight", asked, tapped.element, typing), problems(), controls, record);
  const back = button("Step back", () => press("back"));

  /** @param {Step["do"]} what @param {string} [answer] */
  async function send(what, answer) {
    const answered = await attempt(box, () => act({ do: what, serial: entry.serial, answer }));
    over = Boolean(answered && !answered.unfinished);
    if (answered?.unfinished) draw(answered.unfinished);
    else if (over) spareTaps();
    return answered;
  }

  function spareTaps() {
    const spare = tapped.waiting.splice(1).map((each) => each.face);
    if (spare.length) toast(`Not used: ${spare.join(", ")}. The entry needed no more dice.`);
  }

  /** Another screen may have given that roll first. @param {number} face */
  async function sendFace(face) {
    const place = entry.rolled.length;
    const answered = await send("answer", String(face));
    return over || answered?.unfinished?.rolled[place]?.total === face;
  }

  /** @param {Step["do"]} what @param {string} [answer] */
  async function press(what, answer) {
    await tapped.allSent();
    return over ? undefined : send(what, answer);
  }

  /** Taps that had no answer when the page was left. The first of them may have arrived. */
  function resendTaps() {
    const held = kept(keptAs);
    const arrived = held ? entry.rolled.length - held.rolls : -1;
    if (arrived === 0 || (arrived === 1 && entry.rolled.at(-1)?.total === held.taps[0].face)) tapped.add(held.taps.slice(arrived));
    else keep(keptAs, null);
  }

  /** On a phone, a focused field would cover the faces with a keyboard. */
  function focus() {
    const field = matchMedia("(pointer: fine)").matches && typing.querySelector("input");
    (field || box).focus({ preventScroll: true });
  }

  async function discard() {
    await tapped.allSent();
    const lost = `It will not be entered, and its ${counted(entry.rolled.length, "roll")} will be lost.`;
    if (!entry.rolled.length || (await confirmed("Discard this entry?", lost, "Discard it"))) await press("discard");
  }

  async function accept() {
    if ((await send("accept"))?.unfinished)
      asked.prepend(h("p", "notice", "The game has changed since that was shown. Look again before you accept."));
  }

  /** @param {Question} question */
  function ask(question) {
    const { count, sides, purpose, separate, side } = question;
    const total = !separate && count > 1;
    const plain = { inputmode: "numeric", autocomplete: "off", placeholder: "or type it" };
    const typed = h("input", { ...plain, "aria-label": "Or type what you rolled" });
    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      if (typed.value.trim()) press("answer", typed.value);
    }
    const how = total ? " Tap the total." : tapped.count > 1 ? ` Tap each face: ${count} to go.` : "";
    fill(typing, h("form", { class: "typed", onsubmit }, typed, h("button", null, "Enter")));
    return [
      h("p", "eyebrow", live.view.sides[side].name, live.about.computer[side] && " (you roll for the computer)"),
      h("p", "question", h("b", null, notation({ count: tapped.count, sides })), ` for ${purpose}.${how}`),
      // The dice cover the form, and a wrong target should be seen before the die is thrown.
      h("p", "at-stake", h("code", null, entry.line.includes(" ") && entry.line), h("b", null, goodFaces(question))),
    ];
  }

  /** @param {Unfinished} latest */
  function draw(latest) {
    if (entry?.serial >= latest.serial) return;
    const first = !entry;
    entry = latest;
    const { question, changes, may_answer, may_discard, binding } = entry;
    tapped.show(may_answer ? question : null, entry.rolled);
    tapped.element.hidden = changes.length > 0;
    fill(typing);
    const title = changes.length ? "What will change" : may_answer ? "Roll the dice" : "Waiting";
    box.setAttribute("aria-label", title);
    fill(/** @type {Element} */ (box.querySelector("h2")), title);
    if (question && may_answer) fill(asked, ask(question));
    else if (changes.length) fill(asked, h("ul", "changes", changes.map(changeItem)));
    else fill(asked, h("p", { class: "question", role: "status" }, waitingFor(live, entry)));
    // A correction with no dice of its own has nothing to lose: its form is still open beneath.
    const drop =
      changes.length && !entry.rolled.length
        ? button("Do not change it", () => send("discard"))
        : button(entry.rolled.length ? "Discard" : "Go back", discard, entry.rolled.length ? "danger" : {});
    fill(
      controls,
      changes.length > 0 && button("Accept", accept, "primary"),
      (may_answer || entry.may_step_back) && back,
      may_discard && drop,
      may_answer && button("Let Tinfish roll the rest", () => press("rest")),
    );
    const final = binding && !entry.opening && h("p", "hint", "The orders are given, and cannot be changed.");
    fill(record, final, rolledSoFar(entry));
    back.disabled = !entry.may_step_back;
    if (first) queueMicrotask(resendTaps);
    focus();
  }

  /** The second half of a double tap would fall on the page beneath. */
  function close() {
    box.removeEventListener("close", putAside);
    box.close();
    addEventListener("click", (tap) => tap.detail > 1 && tap.stopPropagation(), { capture: true, once: true });
  }

  box.classList.add("dice");
  box.tabIndex = -1;
  box.addEventListener("close", putAside);
  return { token, draw, close };
}
