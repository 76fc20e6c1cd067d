// One seat's screen in an operation: the chart, and beside it whatever is to be decided.

import { get } from "../api.js";
import { OpenCampaign } from "../campaign/open.js";
import { fill, h } from "../dom.js";
import { paragraphs } from "../game/briefing.js";
import { phaseButton } from "../game/phase_button.js";
import { flag, redFirst } from "../game/ships.js";
import { attempt, button, capital, confirmed, counted, problems } from "../parts.js";
import { OperationChart } from "./chart.js";
import { contactCards } from "./contacts.js";
import { ageWords } from "./marks.js";
import { doing, forcePanel, minefields, pools } from "./missions.js";
import { finalReport, news, paperButtons } from "./papers.js";

/** @import {Values, View} from "../campaign/types.js" */
/** @import {Child} from "../dom.js" */
/** @import {Thing} from "./marks.js" */
/** @import {Writing} from "./missions.js" */
/** @import {Operation, Station, Tracks} from "./views.js" */
/**
 * How a screen is held. `ownSeat` is the seat if the address names it. `handOver` draws the curtain, at a shared screen.
 * @typedef {{id: string, seat: string, ownSeat: string, handOver?: () => unknown, otherSeats: (first: () => void) => Child}} Seating
 */

export class Screen {
  /** @type {Thing | null} */
  chosen = null;
  /** @type {Writing | null} */
  writing = null;
  /** @type {Tracks | null} */
  tracks = null;
  #head = h("header", "operation-head");
  #body = h("div", { class: "stack tight", tabindex: -1 });
  #actions = h("div", "row");
  #panel = h("div", { class: "operation-panel", "data-problems": true }, h("div", "card operation-body", this.#body), h("div", "operation-actions", problems(), this.#actions));
  #chart;
  #root;
  /** The lines that have yet to be answered. @type {Map<string, Promise<void>>} */
  #sending = new Map();
  /** What the last order came to. It is no toast, which would outlast the curtain. */
  #said = "";

  /** @param {HTMLElement} root @param {Seating} seating @param {AbortSignal} signal */
  constructor(root, { id, seat, ownSeat, handOver, otherSeats }, signal) {
    this.id = id;
    this.ownSeat = ownSeat;
    this.handOver = handOver;
    this.otherSeats = otherSeats;
    this.campaign = new OpenCampaign(id, seat, signal, () => this.draw());
    this.campaign.route = (route) => `/api/operations/${encodeURIComponent(id)}/seat${route}`;
    this.#chart = new OperationChart((thing) => this.attempt(() => (this.writing ? this.writing.take(thing) : this.choose(thing))), signal);
    this.#root = root;
    fill(root, h("div", "operation", this.#head, this.#chart.element, this.#panel));
    addEventListener("keydown", (event) => event.key === "Escape" && this.chosen && !document.querySelector("dialog") && this.goBack(), { signal });
  }

  get view() {
    return /** @type {View & {operation: Operation, revision: number}} */ (this.campaign.state.view);
  }

  get operation() {
    return this.view.operation;
  }

  /** Each force's name, by its id. */
  get names() {
    return new Map(this.view.forces.map(({ id, name }) => [id, name]));
  }

  /** @param {number} side */
  mayOrder = (side) => this.operation.phase === "missions" && !this.operation.commands[side].player;

  /** @param {() => unknown} work */
  attempt = (work) => attempt(this.#panel, work);

  /** Send a line once those before it have been answered. One that is on its way is not sent again. @param {string} verb @param {Values} [values] */
  enter(verb, values = {}) {
    const line = JSON.stringify([verb, values]);
    const answered = this.#sending.get(line) ?? this.#send(verb, values, [...this.#sending.values()]).finally(() => this.#sending.delete(line));
    this.#sending.set(line, answered);
    return answered;
  }

  /** @param {string} verb @param {Values} values @param {Promise<void>[]} earlier if one is refused, this is not sent */
  async #send(verb, values, earlier) {
    await Promise.all(earlier);
    await this.campaign.enter(verb === "undo" ? { line: verb } : { verb, values });
    this.#said = this.campaign.told.filter((event) => ["order", "correction"].includes(event.kind)).pop()?.text ?? "";
    if (verb === "lay") this.draw();
    else this.choose(null);
  }

  /** @param {Thing | null} thing */
  choose(thing) {
    const left = this.chosen;
    [this.chosen, this.writing] = [this.operation.winner ? null : thing, null];
    const station = this.#station();
    if (station) this.#chart.bringInView(station.at);
    this.#turnTo(thing ? "[data-choice], [data-key=back]" : left && `[data-key="${CSS.escape(`${left.sort}:${left.key}`)}"]`);
  }

  /** @param {Writing | null} writing */
  write(writing) {
    this.writing = writing;
    this.#turnTo("[data-choice]");
  }

  goBack = () => (this.writing ? this.write(null) : this.choose(null));

  /** Draw another page of the panel from its top, with the keyboard where it is next wanted. @param {string | null} focus */
  #turnTo(focus) {
    this.draw();
    this.#body.parentElement?.scrollTo(0, 0);
    const next = focus && (this.#body.querySelector(focus.split(", ")[0]) ?? this.#body.querySelector(focus));
    if (next instanceof HTMLElement) next.focus({ preventScroll: Boolean(this.chosen) });
    else if (document.activeElement === document.body) this.#body.focus({ preventScroll: true }); // its button has gone
  }

  /** @param {string} side */
  async resign(side) {
    if (await confirmed("Resign the campaign?", `${side} loses, and all secrets come out.`, "Resign")) await this.attempt(() => this.enter("resign", { side }));
  }

  async #suggest() {
    const own = this.operation.stations.filter((each) => each.by_hand).map(({ force }) => this.names.get(force));
    const warning = `The commander writes them for every force, and may replace those that you gave to ${new Intl.ListFormat("en-GB").format(own.map(String))}.`;
    if (!own.length || (await confirmed("Suggest missions?", warning, "Suggest"))) await this.enter("advise");
  }

  #undoButton() {
    const { may_undo: mayUndo, has_more: hasMore, log } = this.campaign.state;
    return mayUndo && phaseButton("Undo", () => this.attempt(() => this.enter("undo")), { class: "small", "data-key": "undo", disabled: !hasMore && !log.some((entry) => entry.number) });
  }

  #station = () => this.operation.stations.find(({ force }) => this.chosen?.sort === "force" && force === this.chosen.key);

  draw() {
    const { view, operation, names, chosen, tracks } = this;
    if (this.writing && !this.mayOrder(this.writing.station.side)) this.writing = null;
    if (!operation.winner) this.tracks = null; // the umpire may have undone the ending
    else if (!tracks) this.attempt(() => this.#fetchTracks());
    document.title = `${view.title} · Tinfish`;
    this.#root.classList.toggle("red-first", redFirst(view.sides));
    const who = operation.winner ? "The campaign is over" : view.seat === null ? "The umpire’s view" : [flag(view.seat), `You command ${view.sides[view.seat].name}`];
    const light = operation.dark ? `night, ${operation.moon === "none" ? "no" : operation.moon} moon` : "day";
    fill(
      this.#head,
      h("div", null, h("h1", null, view.title), h("p", "small", who, " · ", h("b", null, `Turn ${view.turn} of ${operation.turns}`), ` · ${operation.when} · ${light}, ${operation.weather}`)),
      h("div", "row", paperButtons(this), this.#undoButton(), this.handOver && !operation.winner && button("Hide", this.handOver, "small")),
    );
    const station = this.#station();
    fill(this.#body, operation.winner ? finalReport(this) : station ? forcePanel(this, station) : (chosen && this.#about(chosen)) || this.#situation());
    // A contact's buttons must not come up under a finger that is still tapping Run on.
    const held = operation.contacts.length > 0 && !operation.winner && h("p", "hint held", "The campaign runs on once every contact is fought.");
    fill(this.#actions, operation.phase === "missions" ? !this.writing && this.#turnButtons() : held);
    this.#chart.show({ operation, names, chosen, tracks: operation.winner ? tracks : null, offered: this.writing?.offered ?? [], numbered: this.writing?.zones ?? [] });
  }

  async #fetchTracks() {
    this.tracks = await get(this.campaign.address("/tracks"), this.campaign.signal);
    this.draw();
  }

  /** @param {Thing} thing @param {Child} label @param {Child} says */
  #row(thing, label, says) {
    return h("li", null, phaseButton([h("b", null, label), h("span", "small", says)], () => this.choose(thing), { class: "quiet", "data-key": `${thing.sort}:${thing.key}` }));
  }

  /** @param {Station[]} stations @param {Operation["reports"]} reports */
  #lists(stations, reports) {
    const forces = stations.map((each) => this.#row({ sort: "force", key: each.force }, [flag(each.side), this.names.get(each.force)], h("span", each.mission ? null : "idle", doing(each))));
    const sighted = reports.map(({ number, side, age, says }) => this.#row({ sort: "report", key: String(number) }, [flag(1 - side), `Report ${number}, ${ageWords(age)}`], says));
    return [
      forces.length > 0 && [h("h2", null, "Forces"), h("ul", "operation-list", forces)],
      sighted.length > 0 && [h("h2", null, "Reports"), h("ul", "operation-list", sighted)],
    ];
  }

  #situation() {
    const { operation, view } = this;
    const idle = operation.stations.filter((each) => !each.mission && this.mayOrder(each.side));
    const open = (/** @type {Station} */ { force }) => phaseButton(this.names.get(force) ?? "", () => this.choose({ sort: "force", key: force }), "small");
    const orders = view.turn === 1 && view.seat !== null && operation.commands[view.seat].briefing;
    return [
      contactCards(this),
      this.#said && h("p", { class: "notice good small", role: "status" }, this.#said),
      operation.phase === "missions" && view.turn === 1 && h("p", "hint", "Tap a force to give it a mission. Run on goes as far as your next decision."),
      view.turn > 1 && idle.length > 0 && h("div", "row choices", h("span", "hint", "With no mission:"), idle.map(open)),
      orders && h("details", { open: !operation.stations.some((each) => each.mission && !each.hidden) }, h("summary", null, "Your orders"), h("div", "small", paragraphs(orders))),
      news(this),
      pools(this),
      ...this.#lists(operation.stations, operation.reports),
      minefields(this),
    ];
  }

  /** A zone, port, target or report that has been tapped, and what is there. @param {Thing} thing */
  #about({ sort, key }) {
    const { chart, targets, reports, stations, cargoes } = this.operation;
    const report = reports.find(({ number }) => sort === "report" && String(number) === key);
    const target = targets.find(({ name }) => sort === "target" && name === key);
    const zone = sort === "zone" ? key : (report ?? target ?? chart.ports.find(({ name }) => name === key))?.zone;
    if (!zone) return null;
    const waiting = cargoes.filter((each) => sort === "port" && each.origin === key && each.waiting);
    const able = stations.filter((each) => each.side === report?.side && each.missions.includes("intercept") && this.mayOrder(each.side));
    const send = (/** @type {string} */ force) => phaseButton(force, () => this.enter("intercept", { force, report: key }), "small");
    return [
      h("div", "row spread", h("h2", null, report ? `Report ${key}` : key), button("Back", this.goBack, { class: "small quiet", "data-key": "back" })),
      report ? h("p", null, report.says) : h("p", "muted", sort === "zone" ? `Next to ${chart.zones.find(({ name }) => name === key)?.joins.join(", ")}.` : `${capital(sort)}, in ${zone}.`),
      target && h("p", null, target.raided ? "It has been raided." : `A raid scores ${counted(target.points, "point")} for ${this.view.sides[target.side].name}, and needs warships with ${target.needs} hull boxes.`),
      waiting.map((each) => h("p", null, `Waiting for ${each.destination}: ${counted(each.waiting ?? 0, "load")}.`)),
      able.length > 0 && [h("p", "eyebrow", "Intercept it with"), h("div", "row choices", able.map((each) => send(this.names.get(each.force) ?? "")))],
      ...this.#lists(stations.filter((each) => each.zone === zone), reports.filter((each) => each.zone === zone && each !== report)),
    ];
  }

  #turnButtons() {
    const { seat } = this.view;
    const isWaiting = () => seat !== null && this.operation.phase === "missions" && this.operation.commands[seat].ready;
    /** @param {string} verb */
    const run = (verb) => async () => {
      await this.enter(verb);
      if (isWaiting()) await this.handOver?.();
    };
    if (isWaiting()) return h("p", "notice", this.operation.prompt);
    return [
      phaseButton("Suggest missions", () => this.#suggest(), { "data-key": "advise", title: this.campaign.form("advise")?.says }),
      phaseButton("One turn", run("done"), { "data-key": "done" }),
      phaseButton("Run on", run("on"), { class: "primary", "data-key": "on", title: this.campaign.form("on")?.says }),
    ];
  }
}
