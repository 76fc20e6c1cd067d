// The house rules that are open: on the Rules page and in its guide, which share any work that is not saved.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { button, confirmed, counted } from "../parts.js";
import { latest, placeFaults, recallDraft, rememberDraft, savedUnlessTaken } from "./controls.js";
import { RuleDraft, placeReadings } from "./rule-draft.js";

/** @typedef {import("../api.js").Fault} Fault */
/** @typedef {{key: string, message: string, rules: string}} Warning */
/** @typedef {{key: string, title: string, rule: string}} StandIn */
/**
 * What a check found. While there are no faults, `trial` names the rules as they stand, for a test attack.
 * @typedef {{errors: Fault[], yours: string[], readings: Record<string, string>, warnings: Warning[], trial?: string,
 *   stand_ins?: Record<string, StandIn[]>}} Checked
 */

export class RuleFile {
  /** @type {{name: string, version: string}[]} */
  saved = [];
  /** @type {Checked} */
  checked = { errors: [], yours: [], readings: {}, warnings: [] };
  status = h("span", { role: "status", class: "status" });
  warnings = h("div", "stack tight warnings");
  /** The one rule set whose warnings are shown, if the page has only one. */
  only = "";

  /**
   * @param {HTMLElement} form where the settings are shown
   * @param {{redraw: () => void, showFault: () => void, onchecked?: () => void}} page
   * @param {AbortSignal} signal
   */
  constructor(form, page, signal) {
    // Unsaved work outlives the page, so that a stray tap or a reload loses nothing.
    const unsaved = recallDraft("rules.draft");
    /** The saved file that is open, at `version`. @type {string} */
    this.file = unsaved?.file ?? "";
    /** @type {string | undefined} */
    this.version = unsaved?.version;
    /** What it will be saved as. @type {string} */
    this.name = unsaved?.name ?? "";
    this.dirty = !!unsaved;
    this.draft = new RuleDraft(unsaved?.changes ?? {}, this.dirty, () => this.changed(), page.redraw);
    this.draft.meanings = unsaved?.meanings ?? {};
    this.form = form;
    this.signal = signal;
    this.check = latest(
      () => post("/api/rulebook/check", this.body(), signal),
      (/** @type {Checked} */ answer) => {
        const faults = answer.errors.length;
        this.checked = answer;
        this.mark();
        if (!faults) this.warn(answer.warnings);
        fill(this.status, faults ? button(`⚠\ufe0e ${counted(faults, "fault")}: show`, page.showFault, "danger small") : `✓ ${counted(answer.yours.length, "change")}, no faults`);
        page.onchecked?.();
      },
      (problem) => fill(this.status, problem.message),
    );
  }

  get faults() {
    return this.checked.errors;
  }

  body = () => ({ name: this.name.trim() || "House rules", changes: this.draft.changes, meanings: this.draft.meanings, opened: this.file });

  changed() {
    const { file, name, version, draft } = this;
    this.dirty = true;
    rememberDraft("rules.draft", { file, name, version, changes: draft.changes, meanings: draft.meanings });
    this.check();
  }

  /** Put what the last check found beside each setting. */
  mark() {
    if (!this.draft.editing) return;
    for (const each of this.form.querySelectorAll(".marks")) each.classList.toggle("changed", this.checked.yours.includes(each.getAttribute("data-setting") ?? ""));
    placeFaults(this.form, this.faults);
    placeReadings(this.form, this.checked.readings);
  }

  /** Move to the first fault that is on show. Gives false if there is none. */
  focusFault() {
    const place = this.form.querySelector("[aria-invalid]") ?? this.form.querySelector(".error:not(:empty)");
    place?.scrollIntoView({ block: "center" });
    if (place instanceof HTMLElement) place.focus();
    return !!place;
  }

  /** @param {Warning[]} each */
  warn(each) {
    fill(this.warnings, each.filter(({ rules }) => !this.only || rules === this.only).map(({ message }) => h("p", "notice", message)));
  }

  mayLeave = async () => !this.dirty || confirmed("Discard your changes?", "They have not been saved.", "Discard them");

  async list() {
    this.saved = await get("/api/house-rules", this.signal);
  }

  /** @param {string} wanted a saved file, or none for the defaults */
  async open(wanted) {
    await this.list();
    const there = this.saved.find((each) => each.name === wanted);
    // A broken file stays chosen, so that it can be removed.
    let opened = { changes: {}, warnings: [], name: "" };
    try {
      if (wanted) opened = await get(`/api/house-rules/${encodeURIComponent(wanted)}`, this.signal);
    } finally {
      [this.draft.changes, this.file, this.name, this.version] = [opened.changes, opened.name || (there?.name ?? ""), opened.name, there?.version];
      this.checked = { errors: [], yours: Object.keys(opened.changes), readings: {}, warnings: opened.warnings };
      this.dirty = false;
      this.warn(opened.warnings);
      rememberDraft("rules.draft", null);
    }
  }

  /** Gives false if the user chose not to replace a file. */
  async save() {
    const replaces = this.body().name === this.file ? this.version : "";
    const sent = JSON.stringify(this.draft.changes);
    const kept = await savedUnlessTaken((overwrite) => post("/api/house-rules", { ...this.body(), overwrite, replaces }));
    if (!kept) return false;
    await this.list();
    [this.file, this.name, this.version] = [kept.name, kept.name, this.saved.find((each) => each.name === kept.name)?.version];
    this.dirty = false;
    rememberDraft("rules.draft", null);
    if (JSON.stringify(this.draft.changes) !== sent) this.changed();
    return true;
  }
}
