// Entries that wait for dice or to be accepted: which one this screen has open, and what comes of it.

import { Problem, wasCancelled } from "../api.js";
import { toast } from "../parts.js";
import { diceDialog } from "./dice.js";
import { showOutcome } from "./last_die.js";

/** @import {Answer, LogEvent, Step, Unfinished} from "./types.js" */
/** @import {Live} from "./live.js" */

/** With a serial that no entry has, Tinfish does nothing but say how the entry stands. @type {Step} */
const LOOK = { do: "answer", serial: -1 };

export class UnfinishedEntries {
  #live;
  /** Whoever waits for each entry that this screen sent. @type {Map<string, ((events: LogEvent[] | null) => void)[]>} */
  #awaited = new Map();
  /** The serial of each when it was put aside. @type {Map<string, number>} */
  #aside = new Map();
  /** Those that this screen has opened, or found waiting when it was loaded. @type {Set<string>} */
  #own;
  /** Those with a request under way. @type {Set<string>} */
  #busy = new Set();
  /** @type {ReturnType<typeof diceDialog> | null} */
  #shown = null;
  /** What the die that last finished an entry here came to. @type {{revision: number, verdict?: import("../tapped_dice.js").Verdict} | null} */
  finishedBy = null;

  /** @param {Live} live */
  constructor(live) {
    this.#live = live;
    this.#own = new Set(live.state.unfinished.map((each) => each.token));
  }

  /** Open the dice whenever a roll falls to this screen. */
  watch() {
    this.#live.onStatus(() => this.#update());
  }

  /** @param {string} token @returns {Promise<LogEvent[] | null>} as for `Live.send` */
  finish(token) {
    return new Promise((done) => {
      this.#awaited.set(token, [...(this.#awaited.get(token) ?? []), done]);
      this.open(token);
    });
  }

  /** @param {string} token */
  open(token) {
    const entry = this.#find(token);
    this.#aside.delete(token);
    this.#own.add(token);
    if (entry) this.#show(entry);
    this.#update();
  }

  /** @param {string} token */
  #find(token) {
    return this.#live.state.unfinished.find((each) => each.token === token);
  }

  /** An umpire may roll for anyone, but is not interrupted by other screens' entries. Nor is a player by his own side's. @param {Unfinished} entry */
  #isDue({ token, serial, side, may_answer, opening }) {
    const { view, about } = this.#live;
    const byTeamMate = view.table && side !== null && side === about.seat.side && !this.#own.has(token);
    if (!may_answer || byTeamMate) return false;
    if (!this.#live.rollsForAll) return this.#aside.get(token) !== serial;
    return this.#awaited.has(token) || (opening && !this.#aside.has(token));
  }

  #update() {
    if (this.#live.signal.aborted) return;
    for (const token of [...this.#awaited.keys(), this.#shown?.token])
      if (token && !this.#find(token) && !this.#busy.has(token)) this.#fetchOutcome(token);
    const current = this.#shown && this.#find(this.#shown.token);
    // The answer to a request that is under way says what comes next, and more taps may be waiting for it.
    if (this.#shown && (!current || this.#busy.has(current.token))) return;
    const entries = this.#live.state.unfinished;
    // Two sides that each waited on the other's roll would wait for ever, so a roll that is due comes first.
    const due = current?.may_answer || current?.changes.length ? current : entries.find((each) => this.#isDue(each));
    const next = due ?? current ?? entries.find((each) => this.#awaited.has(each.token));
    if (next && !next.may_answer && this.#live.shared && !this.#live.rollsForAll) this.#makeWay(next);
    else if (next) this.#show(next);
  }

  /** Two players at one screen cannot wait for each other's roll behind a dialog: the screen has to be handed over. @param {Unfinished} entry */
  #makeWay({ token }) {
    this.#shown?.close();
    this.#shown = null;
    this.#release(token, null);
  }

  /** @param {Unfinished} entry */
  #show(entry) {
    const { token } = entry;
    if (this.#shown?.token !== token) {
      this.#shown?.close();
      this.#shown = diceDialog(this.#live, token, {
        act: (step) => this.#act(token, step),
        putAside: () => this.#putAside(token),
      });
    }
    this.#shown.draw(entry);
  }

  /** @param {string} token */
  #putAside(token) {
    const entry = this.#find(token);
    this.#shown = null;
    this.#aside.set(token, entry?.serial ?? 0);
    // Its form has been handed in. Left open, it would hide the way back, and could be entered a second time.
    if (this.#awaited.has(token)) for (const form of document.querySelectorAll("dialog")) form.close();
    this.#release(token, entry?.binding ? null : []);
    this.#update();
  }

  /** @param {string} token @param {Step} step @returns {Promise<Answer>} */
  async #act(token, step) {
    const { run, revision } = this.#live.state;
    const verdict = this.#find(token)?.question?.verdicts[Number(step.answer) - 1];
    this.#busy.add(token);
    try {
      const answer = await this.#live.outbox.deliver(`unfinished/${token}`, { ...step, run, revision });
      if (!answer.unfinished && answer.state.last_die?.total === Number(step.answer)) {
        this.finishedBy = { revision: answer.state.revision, verdict };
        this.#live.report();
      }
      if (!answer.unfinished) this.#end(token, step.do === "discard" ? null : answer.events);
      return answer;
    } catch (error) {
      if (step === LOOK) this.#end(token, null);
      throw error;
    } finally {
      this.#busy.delete(token);
      this.#update();
    }
  }

  /** Another screen has finished it, or discarded it. @param {string} token */
  async #fetchOutcome(token) {
    try {
      await this.#act(token, LOOK);
    } catch (error) {
      if (error instanceof Problem) toast(error.message);
      else if (!wasCancelled(error)) throw error;
    }
  }

  /** @param {string} token @param {LogEvent[] | null} events */
  #end(token, events) {
    if (this.#shown?.token === token) {
      this.#shown.close();
      this.#shown = null;
      if (events && !this.#awaited.has(token)) showOutcome(this.#live, events);
    }
    this.#release(token, events);
  }

  /** @param {string} token @param {LogEvent[] | null} events */
  #release(token, events) {
    for (const done of this.#awaited.get(token) ?? []) done(events);
    this.#awaited.delete(token);
  }
}
