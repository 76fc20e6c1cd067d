// Generated from campaign/operation/view_types.py, which says what each field means. Do not edit it: run tests/web/view_types.py.

/**
 * @typedef {object} Zone
 * @property {string} name
 * @property {number[]} at
 * @property {number[][]} outline
 * @property {string[]} joins
 */

/**
 * @typedef {object} Port
 * @property {string} name
 * @property {number} side
 * @property {number[]} at
 * @property {string} zone
 */

/**
 * @typedef {object} Chart
 * @property {number[]} size
 * @property {number[][][]} land
 * @property {Zone[]} zones
 * @property {Port[]} ports
 * @property {string} credit
 */

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {number} side
 * @property {number[]} at
 * @property {string} zone
 * @property {number} points
 * @property {number} needs
 * @property {boolean} raided
 */

/**
 * @typedef {object} Cargo
 * @property {number} side
 * @property {string} origin
 * @property {string} destination
 * @property {number} points
 * @property {number} loads
 * @property {number[][]} route
 * @property {number | null} waiting
 * @property {number | null} delivered
 */

/**
 * @typedef {object} Station
 * @property {string} force
 * @property {number} side
 * @property {string} zone
 * @property {string} port
 * @property {number[]} at
 * @property {number | null} heading
 * @property {number} knots
 * @property {string[]} slowed_by
 * @property {string} place
 * @property {string} strength
 * @property {boolean} hidden
 * @property {number} loads
 * @property {string[]} bound_for
 * @property {string} mission
 * @property {string} says
 * @property {boolean} by_hand
 * @property {number[][]} route
 * @property {string[]} missions
 * @property {string[] | null} reach
 */

/**
 * @typedef {object} Report
 * @property {number} number
 * @property {number} side
 * @property {string} zone
 * @property {number[]} at
 * @property {number | null} heading
 * @property {number} age
 * @property {string} strength
 * @property {string} says
 */

/**
 * @typedef {object} Minefield
 * @property {string} name
 * @property {number} side
 * @property {string} zone
 * @property {string[]} choices
 */

/**
 * @typedef {object} Contact
 * @property {number} number
 * @property {string} zone
 * @property {string[]} forces
 * @property {string} says
 * @property {number | null} battle
 * @property {number[]} would_settle
 */

/**
 * @typedef {object} Command
 * @property {string} player
 * @property {string} briefing
 * @property {boolean | null} ready
 * @property {string[]} score
 */

/**
 * @typedef {object} Operation
 * @property {string} id
 * @property {"missions" | "contacts" | "over"} phase
 * @property {string} prompt
 * @property {number} turns
 * @property {string} when
 * @property {string} date
 * @property {boolean} dark
 * @property {string} moon
 * @property {string} weather
 * @property {string} briefing
 * @property {string} sources
 * @property {number} margin
 * @property {string | null} winner
 * @property {Command[]} commands
 * @property {Chart} chart
 * @property {Target[]} targets
 * @property {Cargo[]} cargoes
 * @property {Station[]} stations
 * @property {Report[]} reports
 * @property {Minefield[]} minefields
 * @property {Contact[]} contacts
 */

/**
 * @typedef {object} Track
 * @property {number} side
 * @property {string} force
 * @property {number[][]} places
 * @property {number[]} turns
 */

/**
 * @typedef {object} Incident
 * @property {string} kind
 * @property {number} turn
 * @property {string} zone
 * @property {number[]} at
 * @property {string} says
 */

/**
 * @typedef {object} Tracks
 * @property {Track[]} tracks
 * @property {Incident[]} incidents
 */

export {};
