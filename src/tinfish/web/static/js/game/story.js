// The log's lead lines, each of which opens on its working. naval/story.py writes them.

import { h } from "../dom.js";
import { capital, eventLog } from "../parts.js";
import { vesselOf } from "./fog.js";

/** @import {Entry, LogEvent, View} from "./types.js" */
/** One line of the story, and its working. @typedef {{kind: string, text: string, events: LogEvent[]}} Passage */

// The most telling first.
const NEWS = ["sunk", "hit", "damage", "looking", "breaking-off", "light", "arrived", "conditions", "through", "daylight", "raid", "steamed", "miss", "skipped"];
const MOST_NEWS = 3;
const MOST_NAMES = 2;
const LOOKING = ["lookout", "sighted", "named", "lost"];

/** False if it is one event in its own words, with no more working to show. @param {Passage} passage */
const sumsUp = ({ text, events }) => events.length > 1 || events[0].text !== text;

/** @param {Entry} entry @returns {Passage[]} */
export function passages({ events, story }) {
  let next = 0;
  return story.map(({ kind, text, length }) => ({ kind, text, events: events.slice(next, (next += length)) }));
}

/** Under fog of war an enemy has no group that can be known. @param {LogEvent[]} events @param {View} view */
function movers(events, view) {
  const groups = events.flatMap(({ facts }) => view.groups[facts?.group]?.name ?? []);
  const enemies = [...new Set(events.flatMap(({ facts }) => Object.values(facts?.names ?? {})))];
  return [...new Set(groups), ...(enemies.length > MOST_NAMES ? [`${enemies.length} enemy ships`] : enemies)].join(", ");
}

/** @param {LogEvent[]} events @param {View} view */
function sightings(events, view) {
  const seen = events.filter((each) => each.kind !== "lookout");
  if (seen.length < 2) return seen[0]?.text ?? "The lookouts see nothing new.";
  const sentences = LOOKING.flatMap((kind) => {
    const names = seen
      .filter((each) => each.kind === kind)
      .map(({ facts = {} }) => facts.names?.[facts.ship] ?? vesselOf(view, facts.ship)?.name);
    return names.length ? `${kind === "lost" ? "Lost from sight" : capital(kind)}: ${names.length > 2 * MOST_NAMES ? `${names.length} ships` : names.join(", ")}.` : [];
  });
  return sentences.join(" ");
}

/** The chart shows moves and sightings, so a run of either is one line. @param {Passage[]} told @param {View} view */
export function runsTogether(told, view) {
  /** @type {Passage[]} */
  const joined = [];
  for (const each of told) {
    const [last, kind] = [joined.at(-1), LOOKING.includes(each.kind) ? "looking" : each.kind];
    if (kind !== "move" && kind !== "looking") joined.push(each);
    else if (last?.kind === kind) last.events.push(...each.events);
    else joined.push({ ...each, kind, events: [...each.events] });
  }
  for (const each of joined) {
    if (each.kind === "move") each.text = `Moves: ${movers(each.events, view)}`;
    if (each.kind === "looking") each.text = sightings(each.events, view);
  }
  return joined;
}

/**
 * `opened` remembers, by `key`, which lines are open when the log is drawn again.
 * @param {Passage} passage @param {string} key @param {Set<string>} opened
 */
export function leadLine(passage, key, opened) {
  const { kind, text, events } = passage;
  if (!sumsUp(passage)) return eventLog(events);
  const ontoggle = () => (line.open ? opened.add(key) : opened.delete(key));
  const line = h(
    "details",
    { class: `passage is-${kind}`, open: opened.has(key), ontoggle },
    h("summary", null, text),
    eventLog(events),
  );
  return line;
}

/** The most telling of what some entries came to, for a screen on which the log is out of sight. @param {Entry[]} entries @param {View} view */
export function news(entries, view) {
  const told = runsTogether(entries.flatMap(passages), view).filter((each) => NEWS.includes(each.kind));
  const best = [...told].sort((one, other) => NEWS.indexOf(one.kind) - NEWS.indexOf(other.kind)).slice(0, MOST_NEWS);
  const lines = told.filter((each) => best.includes(each)).map((each) => (sumsUp(each) ? each : each.events[0]));
  const more = told.length - best.length;
  return [lines.length > 0 && eventLog(lines), more > 0 && h("p", "small muted", `And ${more} more, in the log below.`)];
}
