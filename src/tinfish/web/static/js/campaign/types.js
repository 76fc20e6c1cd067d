// What a campaign's screen is sent. campaign/views.py says what each key means.

/**
 * @typedef {{id: string, name: string, side: number, kind: string, ship_class: string, force: string, status: string,
 *   due: number, boxes: import("../game/views.js").Boxes[], speed: number, condition: string, damaged: boolean,
 *   to_reload: boolean, ready_in: number}} Ship
 * @typedef {{id: string, name: string, side: number, base: string, flotilla: boolean, at_sea: boolean,
 *   turns_left: number | null, daylight: boolean | null, speed: number, ships: string[]}} Force
 * @typedef {{name: string, bases: string[], pool: {navy: string, ship_class: string, count: number}[]}} Side
 * @typedef {{number: number, scenario: string, title: string, turn: number, points: string}} Battle
 * @typedef {{value: string, says: string}} Choice
 * @typedef {{ship: string, battle: number, rulings: Choice[]}} Question
 * @typedef {{side: string, points: number, for_sinking: number, for_damage: number, awarded: number, victories: number,
 *   ships_lost: number, boats_lost: number}} Standing
 * @typedef {{title: string, rules: string, seat: number | null, year: number, turn: number, day: number, sides: Side[],
 *   forces: Force[], ships: Ship[], battles: Battle[], questions: Question[], standings: Standing[]}} View
 * @typedef {{name: string, sort: string, label: string, optional: boolean, choices: Choice[], offers: string}} Part
 * @typedef {{verb: string, title: string, group: string, says: string, rolls: boolean, odds: boolean, parts: Part[]}} Form
 * @typedef {Record<string, string | string[] | Record<string, string>>} Values
 * @typedef {{number: number, purpose: string, total: number, faces: number[]}} Roll
 * @typedef {{number: number | null, line: string, events: import("../parts.js").LogEvent[], rolls: Roll[]}} Entry
 * @typedef {{view: View, forms: Form[], log: Entry[], has_more: boolean, may_undo: boolean, lists: string[], news: string[],
 *   games: Record<string, import("../pages/home.js").Saved[]>}} State
 */

export {};
