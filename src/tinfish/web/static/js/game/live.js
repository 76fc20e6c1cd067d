// One screen's hold on a game: it keeps up with every change, and sends orders that count at most once.

import { Problem, get, url, wasCancelled } from "../api.js";
import { after } from "./missed.js";
import { Outbox, pause } from "./outbox.js";
import { UnfinishedEntries } from "./unfinished.js";

/** @import {About, Answer, Entry, LogEvent, State} from "./types.js" */
/** `gained` is what the log has gained, or null if it was read afresh. @typedef {(gained: Entry[] | null) => void} Listener */

/** The routes' names for the two sides' seats. */
export const SIDE_SEATS = ["first", "second"];
const LONGEST_WAIT = 30_000; // longer than Tinfish ever keeps a screen waiting for news
/** @param {State} state */
const isBound = (state) => state.unfinished.some((each) => each.binding);
/** It changes whenever the screen has to be drawn again. @param {State} state */
const standing = (state) => [state.run, state.revision, isBound(state), state.hand_to].join();

export class Live {
  /** @type {Listener[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #watchers = [];
  #asking = new AbortController();
  /** Why this screen may be out of date. */
  trouble = "";

  /**
   * @param {string} id
   * @param {About} about
   * @param {State} state
   * @param {AbortSignal} signal
   * @param {string} seat whose picture it asks for under fog of war, or empty for this screen's usual one
   * @param {(seat: string) => unknown} moveTo puts another seat's screen in place of this one
   */
  constructor(id, about, state, signal, seat, moveTo) {
    this.id = id;
    this.path = `/api/games/${encodeURIComponent(id)}`;
    this.about = about;
    this.state = state;
    this.log = state.log;
    this.signal = signal;
    this.seat = seat;
    this.moveTo = moveTo;
    this.outbox = new Outbox({
      url: (route) => this.url(route),
      name: [id, about.seat.name, seat, "orders"].filter(Boolean).join(" "),
      signal,
      state: () => this.state,
      decision: () => this.decision,
      take: (state) => this.#take(state),
      report: () => this.report(),
      catchUp: () => this.#asking.abort(),
    });
    this.unfinished = new UnfinishedEntries(this);
    // A phone that wakes may be holding a request that will never be answered.
    for (const event of ["visibilitychange", "online"]) addEventListener(event, () => this.#asking.abort(), { signal });
    signal.addEventListener("abort", () => this.#asking.abort());
    this.#follow();
  }

  /** @param {string} id @param {AbortSignal} signal @param {string} seat @param {(seat: string) => unknown} moveTo */
  static async join(id, signal, seat, moveTo = () => {}) {
    const path = `/api/games/${encodeURIComponent(id)}`;
    const [about, state] = await Promise.all([path, `${path}/state`].map((each) => get(url(each, { seat }), signal)));
    return new Live(id, about, state, signal, seat, moveTo);
  }

  /** The address of one of the game's routes, as this screen's seat. @param {string} route @param {Record<string, unknown>} query */
  url(route, query = {}) {
    return url(`${this.path}/${route}`, { seat: this.seat, ...query });
  }

  /**
   * The battle as an entry of this screen's log left it. Once it is over that is the truth, and a seat asks for a side's picture.
   * @param {number} moment @returns {Promise<import("./types.js").View>}
   */
  viewAt(moment, seat = this.view.winner ? "" : this.seat) {
    return get(this.url(`moments/${moment}`, { seat }), this.signal);
  }

  /** Whether this screen rolls for both sides, as the umpire's does, but not while it has one side's picture. */
  get rollsForAll() {
    return this.about.seat.umpires && this.view.fog?.shown !== "side";
  }

  /** Whether two players may be taking turns at this screen, with secrets from each other. */
  get shared() {
    const { fog, seat, computer } = this.about;
    return Boolean(fog) && seat.name === "host" && !computer.some(Boolean);
  }

  get view() {
    return this.state.view;
  }

  /** What these rules call a turn, as the log has it. */
  get turnWord() {
    for (const { events } of this.log)
      for (const event of events) if (event.kind === "turn") return event.text.split(" ")[0];
    return "Turn";
  }

  /** Whether nothing can be ordered until some dice are rolled. */
  get awaitsDice() {
    return isBound(this.state);
  }

  /** Whether this seat may enter a modifier, or move the phase on. @param {"modifier" | "phase"} what */
  may(what) {
    const { seat } = this.about;
    return seat.umpires || (seat.side !== null && this.state.allowed.includes(what));
  }

  /** It changes when this screen has something else to decide. */
  get decision() {
    const { turn, phase, doing } = this.view;
    return `${turn} ${phase} ${doing} ${this.commanding}`;
  }

  /** The side whose orders this screen may give now, or null. Both sides' links order their fire at once. */
  get commanding() {
    const { acting, waiting, fog } = this.view;
    const { seat, computer } = this.about;
    if (this.awaitsDice || fog?.shown === "nothing") return null;
    const side = fog?.side ?? (seat.umpires ? acting : seat.side);
    return side !== null && !computer[side] && (side === acting || waiting.includes(side)) ? side : null;
  }

  /** Whether a side would be giving this screen's line, though it may be waiting for the other. */
  get plays() {
    return this.commands || (!this.view.winner && (this.view.fog?.side ?? this.about.seat.side) !== null);
  }

  get commands() {
    return this.commanding !== null;
  }

  /** Called now, and at every command. @param {Listener} listener */
  onChange(listener) {
    this.#listeners.push(listener);
    listener(null);
  }

  /** Called now, and whenever anything changes, the connection included. @param {() => void} watcher */
  onStatus(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {State} state */
  #take(state) {
    const last = this.state;
    if (this.signal.aborted || (state.run === last.run && state.tick <= last.tick)) return;
    // Another version of the file may have other sides, ships and rules, so nothing on this screen can be kept.
    if (state.replacements && state.replacements !== last.replacements) return location.reload();
    const gained = this.#gained(state);
    this.log = [...this.log.slice(0, state.log_from), ...state.log];
    this.state = state;
    if (standing(state) !== standing(last))
      for (const listener of this.#listeners) if (!this.signal.aborted) listener(gained);
    this.#report("");
  }

  /** Null if the log is being read afresh. @param {State} state */
  #gained({ log, log_from: from, view }) {
    const [last, again] = [this.log.at(-1), log[this.log.length - 1 - from]];
    // A log of one entry that has grown is also sent from its start.
    if (!from && !(this.log.length === 1 && view.fog?.shown === "side" && again?.moment === last?.moment)) return null;
    const grown = last && again && again.events.length > last.events.length ? [after(again, last.events.length)] : [];
    return [...grown, ...log.slice(this.log.length - from)];
  }

  /** Something has changed that is not in the game's state. */
  report() {
    this.#report(this.trouble);
  }

  /** @param {string} trouble */
  #report(trouble) {
    this.trouble = trouble;
    for (const watcher of this.#watchers) watcher();
  }

  async #follow() {
    while (!this.signal.aborted) {
      // A browser allows few requests at once, so a tab that nobody is looking at makes none.
      if (document.hidden) await new Promise((seen) => addEventListener("visibilitychange", seen, { once: true }));
      if (this.signal.aborted) return;
      const asking = (this.#asking = new AbortController());
      const timer = setTimeout(() => asking.abort(), LONGEST_WAIT);
      const { run, tick, revision } = this.state;
      try {
        this.#take(await get(this.url("state", { run, revision, tick: this.trouble ? -1 : tick }), asking.signal));
        if (this.trouble) this.#report("");
      } catch (error) {
        if (wasCancelled(error)) continue;
        if (!(error instanceof Problem)) throw error;
        if (error.status === 403 || error.status === 404) return this.#report(error.message);
        this.#report(
          error.status === 400 ? error.message : "Out of touch with Tinfish. Nothing is lost; trying again…",
        );
        await pause(1000);
      } finally {
        clearTimeout(timer);
      }
    }
  }

  /**
   * Give an order, after any that this screen has already given. With `preview`, a correction is shown before it is taken.
   * Gives its events; none yet, if its dice were put aside; or null, if it was discarded or holds up the game.
   * @param {string} line
   */
  async send(line, { preview = false } = {}) {
    return this.follow(await this.outbox.order(line, preview));
  }

  /** See an order through its dice. @param {Answer} answer @returns {Promise<LogEvent[] | null>} */
  async follow({ unfinished, events, unused }) {
    if (unfinished) return this.unfinished.finish(unfinished.token);
    return unused?.length ? [...events, { kind: "warning", text: `Dice left over: ${unused.join(", ")}.` }] : events;
  }
}
