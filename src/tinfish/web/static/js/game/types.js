// What the app's routes send, besides the views of views.js.

/**
 * @typedef {import("../parts.js").LogEvent} LogEvent
 * @typedef {{name: string, side: number, most: number, boats: Record<string, number>, base: string, beside: string[],
 *   offer: import("../tools/boat-offer.js").Offer}} Pick
 * @typedef {import("./views.js").View & {picks?: Pick[]}} View
 * @typedef {[ship: number, x: number, y: number, heading: number]} Place
 * @typedef {import("./views.js").Options & {plan: Place[]}} Options
 *
 * @typedef {{number: number | null, line: string, turn: number | null, moment: number | null, rolls: number, events: LogEvent[],
 *   story: {kind: string, text: string, length: number}[]}} Entry
 * @typedef {{run: string, tick: number, revision: number, thinking: boolean, real_dice: boolean,
 *   allowed: string[], unfinished: Unfinished[], last_die: LastDie | null, corrected: number | null,
 *   file_news?: string, hand_to?: number[], replacements?: number, view: View,
 *   log_from: number, log: Entry[]}} State
 * @typedef {import("../tapped_dice.js").Question & {side: number}} Question
 * @typedef {{entry: number, number: number, purpose: string, total: number, count: number, sides: number}} LastDie
 * @typedef {{token: string, serial: number, line: string, side: number | null, question: Question | null,
 *   rolled: import("../tapped_dice.js").Rolled[], changes: LogEvent[], binding: boolean, opening: boolean,
 *   may_answer: boolean, may_step_back: boolean, may_discard: boolean}} Unfinished
 * @typedef {{do: "answer" | "back" | "rest" | "accept" | "discard", serial: number, answer?: string}} Step
 * @typedef {{events: LogEvent[], entry?: number | null, unused?: number[], unfinished?: Unfinished, state: State}} Answer
 *
 * @typedef {{verb: string, spellings: string[], phase: string, for_group: boolean, by_group: boolean,
 *   targeted: boolean, unit: string, counted: boolean, flags: string[], batteries: string[],
 *   conditions: import("../tactic_conditions.js").Condition[],
 *   rulers: import("../tools/ruler.js").Ruler[][]}} Form
 * @typedef {{name: string, briefing: string, objectives: string[], reports?: string[],
 *   forces: {name: string, holds: string[], arrives?: number}[]}} SideBriefing
 * @typedef {{id: string, rules: string, title: string, date: string, briefing: string, turns: number, teaching: boolean,
 *   night: boolean, fog?: boolean, history: string, sources: string, sides: SideBriefing[]}} Briefing
 * @typedef {{scenario: Briefing, seat: {name: string, side: number | null, umpires: boolean}, computer: string[],
 *   fog?: boolean, forms: Form[], lessons: {phase: string, says: string, turn: number, side: string}[]}} About
 */

export {};
