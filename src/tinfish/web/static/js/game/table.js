// The umpire's screen for a game with real models.

import { fill, h } from "../dom.js";
import { attempt, button, dialog, dicePad, eventLog, problems } from "../parts.js";
import { gameHeader, verdict } from "./header.js";
import { attackDialog, logDialog } from "./entries.js";
import { typedLine } from "./line.js";
import { logPanel } from "./log.js";
import { phaseButton } from "./phase_button.js";
import { pickForm } from "./picks.js";
import { flag, inThisTurn, shipLog } from "./ships.js";

/** @import {Ship} from "./views.js" */
/** @import {Live} from "./live.js" */

const ROUTINE = ["turn", "phase", "initiative"]; // the heading says these

/** The umpire's own die for each navy that Tinfish rolled for as the game began (M4). @param {Live} live */
function daylightDialog(live) {
  const rolls = live.log.flatMap((entry) => entry.events).filter((each) => each.kind === "daylight");
  const question = h("p", "question");
  /** @type {number[]} */
  const faces = [];
  const ask = () => fill(question, `Roll one die in place of this roll. ${rolls[faces.length].text}`);
  /** @param {number} face */
  async function rolled(face) {
    if (faces.length === rolls.length) return;
    if (faces.push(face) < rolls.length) return ask();
    if (await attempt(box, () => live.send(`correct 0 dice ${faces.join(" ")}`))) return box.close();
    faces.length = 0;
    ask();
  }
  const box = dialog("The daylight roll", question, dicePad(6, rolled), problems());
  ask();
}

/** @param {HTMLElement} root @param {Live} live */
export function tableScreen(root, live) {
  const { seat, forms } = live.about;
  const [head, log] = [gameHeader(live), logPanel(live)];
  const [phase, fleets, extra] = [h("div", { "aria-live": "polite" }), h("div", "fleets"), h("div", "stack")];
  const onward = (live.view.umpiring?.steps ?? []).map(([line, name], place) =>
    phaseButton(name, () => moveOn(line), place ? {} : "primary"),
  );
  const outcome = h("div", { class: "outcome-of-phase", "aria-live": "polite", hidden: true });
  /** A fire can sink a ship between turns, and the log may be off the screen. @param {string} line */
  async function moveOn(line) {
    const events = ((await live.send(line)) ?? []).filter((each) => !ROUTINE.includes(each.kind));
    if (!events.length || live.view.winner) return;
    fill(outcome, eventLog(events));
    outcome.hidden = false;
  }
  const playOn = phaseButton("Play another turn", () => live.send("turn!"));
  const daylight = button("Roll for daylight", () => daylightDialog(live));
  const undo = button("Undo", () => live.send("undo"));
  const bySides = onward.filter((_, place) => live.view.umpiring?.steps[place][0].startsWith("next"));
  const steps = h("div", "row steps", seat.umpires ? [onward, playOn, daylight, undo] : bySides);
  live.onStatus(() => (steps.hidden = !live.may("phase")));
  const [ours, theirs] = [seat.side ?? 0, 1 - (seat.side ?? 0)].map(
    (side) => live.view.ships.find((ship) => ship.side === side)?.id,
  );
  function example() {
    const form = forms.find((each) => each.phase === live.view.doing) ?? forms[0];
    return `${ours} ${form.verb} ${theirs}${form.unit && ` 2${form.unit}`}`;
  }
  const line = typedLine(live, "Entry", example());
  const desk = h(
    "section",
    "card framed stack tight desk",
    h("div", "row spread phase", phase, steps),
    outcome,
    seat.name !== "onlooker" && line,
  );
  const display = h("a", { class: "small", href: `#/game/${live.id}/room`, target: "_blank" }, "Room display");
  const record = h(
    "section",
    "log-pane",
    h("header", "row spread", h("h2", "eyebrow", "The log"), display),
    log.element,
  );
  const toLog = h("button", { class: "small to-log", onclick: () => log.element.focus() }, "Down to the log");
  fill(root, head.element, h("div", "table-game", h("div", "stack", extra, desk, toLog, fleets), record));

  /** A ship that is sunk this turn may still fire, which is for Tinfish to say. @param {Ship} ship @param {boolean} fighting */
  function card(ship, fighting) {
    if (live.view.winner || !(seat.umpires || seat.side === ship.side)) return shipLog(ship);
    const attack = button("Attack", () => attackDialog(live, ship), {
      class: "small attack",
      "aria-label": `${ship.name} attacks`,
      "data-key": `attack:${ship.id}`,
    });
    const mend = button("Edit", () => logDialog(live, ship), {
      class: "small quiet",
      "aria-label": `Edit the log of ${ship.name}`,
      "data-key": `log:${ship.id}`,
    });
    const armed = Boolean(live.view.umpiring?.attacks[ship.number].length);
    return shipLog(ship, h("span", "tools", seat.umpires && mend, fighting && armed && attack));
  }

  live.onChange(() => {
    const { view } = live;
    const fighting = inThisTurn(live);
    const sides = (seat.side ? [1, 0] : [0, 1]).map((side) => {
      const groups = view.groups
        .filter((group) => group.side === side)
        .map((group) => {
          const ships = view.ships.filter((ship) => ship.group === group.id);
          const heading = ships.some((ship) => ship.name !== group.name) && h("h3", "eyebrow", group.name);
          return h(
            "div",
            "logs",
            heading,
            ships.map((ship) => card(ship, fighting.has(ship.number))),
          );
        });
      return h("section", "stack tight", h("h2", null, flag(side), view.sides[side].name), groups);
    });
    const picks = (view.picks ?? []).filter(() => seat.umpires && !view.winner);
    outcome.hidden = true;
    fill(outcome);
    head.show(view);
    log.show();
    line.querySelector("input")?.setAttribute("placeholder", example());
    fill(
      phase,
      view.winner
        ? h("p", "muted", seat.umpires ? "Undo goes back into the battle." : "The battle is over.")
        : [h("h2", null, view.phases[view.phase]), h("p", "muted", view.prompt)],
    );
    fill(
      extra,
      view.winner && verdict(live),
      picks.map((each) => pickForm(live, each)),
    );
    fill(fleets, sides);
    extra.hidden = !extra.childElementCount;
    for (const each of onward) each.hidden = Boolean(view.winner);
    playOn.hidden = !view.umpiring?.may_play_on;
    const justBegun = live.log.every((entry) => !entry.number);
    const mayRoll = live.log.some(({ events }) => events.some((each) => each.facts?.umpire_may === "roll for daylight"));
    daylight.hidden = !(justBegun && mayRoll);
    undo.disabled = live.state.revision < 2;
  });
}
