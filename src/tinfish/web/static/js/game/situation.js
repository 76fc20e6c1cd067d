// What a battle on the map asks of the player now: the prompt, any lesson, and the buttons that move the game on.

import { fill, h } from "../dom.js";
import { attempt, button, chip, problems } from "../parts.js";
import { verdict } from "./header.js";
import { keep, kept } from "./kept.js";
import { lastDieLine } from "./last_die.js";
import { pause } from "./outbox.js";
import { phaseButton } from "./phase_button.js";
import { dropStaleRefusals } from "./refusals.js";
import { flag } from "./ships.js";

/** @import {View} from "./types.js" */
/**
 * What it can ask of the screen. `drawn` settles when the chart has played out the latest action.
 * @typedef {{carryOut: () => unknown, toPresent: () => unknown, drawn: () => Promise<unknown>}} Screen
 */

/** @type {Record<string, string>} */
const CARRY_OUT = {
  move: "Make the move",
  torpedoes: "Carry out launches",
  gunnery: "Open fire",
  pick: "Put to sea",
  attack: "Attack",
  defend: "Stand to",
  search: "Give these orders",
  strike: "Give these orders",
};
/** In place of those, when no ship has been told to shoot. @type {Record<string, string>} */
const HOLD_FIRE = { torpedoes: "Go on with no launches", gunnery: "Go on without firing" };

export const onPhone = () => !matchMedia("(min-width: 50rem)").matches;

/** @param {import("./live.js").Live} live */
function steamOn(live) {
  const name = `captain steers ${live.seat}`;
  let captain = Boolean(kept(name));
  const steers = chip("Captain steers", captain, (on) => keep(name, (captain = on)));
  steers.title = "The computer captain patrols and searches for you meanwhile. Otherwise each group holds its course.";
  const go = phaseButton("Steam on until something happens", () => live.send(captain ? "steam on captain" : "steam on"));
  return h("div", "row steam-on", go, steers);
}

/** @param {import("./live.js").Live} live @param {Screen} screen */
export function situationPanel(live, screen) {
  const { seat, computer } = live.about;
  const watched = computer.every(Boolean);
  const taught = new Set();
  let [playing, underWay, lookingBack] = [false, false, false];

  const situation = h("div", { class: "stack tight situation", "aria-live": "polite", tabindex: -1 });
  const result = h("div", { "aria-live": "polite", tabindex: -1 });
  const done = phaseButton("", screen.carryOut, "primary carry-out");
  const play = h("button", { class: "primary", onclick: playOn });
  const handOver = phaseButton("", () => live.moveTo(""), "primary hand-over");
  const advise = button("Advise me", () => live.send("advise"), {
    title: "The computer captain writes your orders, for you to look over",
  });
  const undo = button("Undo", () => live.send("undo"));
  const present = button("Back to the present", screen.toPresent, "primary");
  const steaming = steamOn(live);
  const resume = button("Stop steaming on", () => live.send("resume"));
  const actions = h(
    "div",
    { class: "actions", "data-problems": true },
    problems(),
    lastDieLine(live),
    steaming,
    h("div", "row", present, play, handOver, resume, done, advise, undo),
  );
  dropStaleRefusals(live, actions);

  /** A lesson whose phase did not come up last turn, as when no torpedo bore, is given now. */
  function lessonNow() {
    const { lesson, doing, turn, sides } = live.view;
    const pupil = sides[live.commanding ?? 0].name;
    if (lesson) taught.add(`${pupil} ${doing}`);
    const theirs = live.about.lessons.filter((each) => !each.side || each.side === pupil);
    const missed = theirs.find((each) => each.phase === doing && each.turn === turn - 1);
    return lesson || (!taught.has(`${pupil} ${doing}`) && missed?.says);
  }

  /** The side that two players at one screen should pass it to, if it is not the one that is looking. */
  function nextPlayer() {
    const [looking, due] = [live.view.fog?.side ?? null, live.state.hand_to ?? []];
    return live.shared && looking !== null && due.length && !due.includes(looking) ? due[0] : null;
  }

  /** What a screen with no orders to give is told. */
  function waitingFor() {
    const { waiting, committed, steaming, sides } = live.view;
    const next = nextPlayer();
    if (next !== null) return `When you have seen enough, hand over to ${sides[next].name}.`;
    const names = waiting.map((side) => sides[side].name).join(" and ");
    if (!names) return "";
    if (watched) return `Next to act: ${names}.`;
    const ours = steaming?.length ? "You are steaming on. " : committed.length ? "Your orders are given. " : "";
    return `${ours}Waiting for ${names}…`;
  }

  /** @param {View} view @param {boolean} past */
  function show(view, past) {
    lookingBack = past;
    const focused = actions.contains(document.activeElement) ? document.activeElement : null;
    const { acting, winner, prompt, doing, ships } = view;
    const commands = !past && live.commands;
    const side = commands ? live.commanding : acting;
    const lesson = commands && lessonNow();
    const holding = !ships.some((ship) => ship.side === side && ship.order) && HOLD_FIRE[doing];
    const carrying = holding || (CARRY_OUT[doing] ?? "Carry out");
    fill(result);
    fill(situation);
    if (past) fill(situation, h("p", "notice", "You are looking back at an earlier moment."));
    // On a desk the result is too tall to stay fixed above the ships, so it scrolls with them.
    else if (winner) fill(onPhone() ? situation : result, verdict(live));
    else if (live.awaitsDice && nextPlayer() === null) fill(situation, h("p", "prompt", "The dice are being rolled."));
    else {
      const how = holding
        ? ["To attack, tap a ship that shows odds. Otherwise press ", h("b", null, carrying), "."]
        : ["Press ", h("b", null, carrying), " when you are ready."];
      const guide = lesson && h("aside", "lesson", h("b", "eyebrow", "Lesson"), h("p", null, lesson, " ", how));
      fill(situation, h("p", "prompt", side !== null && flag(side), (!commands && waitingFor()) || prompt), guide);
    }
    const [steps, next] = [watched && seat.umpires && !winner && !past, past ? null : nextPlayer()];
    done.textContent = steps ? "One step" : carrying;
    done.classList.toggle("primary", !steps);
    play.textContent = playing ? "Pause" : "Play";
    handOver.textContent = next === null ? "" : `Hand over to ${view.sides[next].name}`;
    handOver.hidden = next === null;
    done.hidden = !commands && !steps;
    play.hidden = !steps;
    steaming.hidden = !(commands && view.may_steam_on);
    resume.hidden = past || !view.steaming?.length || next !== null;
    advise.hidden = !commands || doing === "pick";
    undo.hidden = !seat.umpires || past;
    undo.disabled = live.state.revision < 2 && !live.state.unfinished.some((each) => each.binding && !each.opening);
    present.hidden = !past;
    // The keyboard would otherwise be sent back to the top of the page. Undo is no place to leave it.
    const heir = [present, handOver, resume, done].find((each) => !each.hidden) ?? (result.firstChild ? result : situation);
    if (focused?.closest("[hidden]")) heir.focus({ preventScroll: true });
  }

  /** The computer plays both sides, at a pace that can be followed. */
  async function playOn() {
    playing = !playing;
    show(live.view, false);
    if (underWay) return;
    underWay = true;
    const step = () => attempt(actions, () => live.send("done"));
    while (playing && !lookingBack && !live.view.winner && !live.signal.aborted && (await step()))
      await Promise.all([screen.drawn(), pause(250)]);
    playing = underWay = false;
    if (!lookingBack) show(live.view, false);
  }

  return { situation, result, actions, show };
}
