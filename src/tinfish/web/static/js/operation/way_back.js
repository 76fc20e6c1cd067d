// The way from a contact's battle back to its campaign. An operation puts it in the game's address, and so a reload keeps it.

import { get, linkKey, url } from "../api.js";
import { fill, h } from "../dom.js";

/** A link's key opens one thing, so the game has a key of its own. @param {{id: string, key: string}} game @param {string} operation @param {string} seat */
export const gameAddress = ({ id, key }, operation, seat) => url("", { key }) + url(`#/game/${id}`, { operation, side: seat, back: linkKey });

/** For a finished game: nothing, unless it was opened from an operation. @param {string} game */
export function resultToOperation(game) {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  const operation = query.get("operation");
  if (!operation) return null;
  return resultLink(url("", { key: query.get("back") }) + url(`#/operation/${encodeURIComponent(operation)}`, { seat: query.get("side"), result: game }));
}

/**
 * For the host's finished game, however it was opened: the way to a campaign that awaits it, or else `otherwise`.
 * @param {string} game @param {string} scenario its id @param {import("../dom.js").Child} otherwise @param {AbortSignal} signal
 */
export function resultToCampaign(game, scenario, otherwise, signal) {
  if (!scenario.startsWith("battle-")) return otherwise;
  const place = h("div", "stack");
  /** @param {{campaigns: {id: string, operation?: boolean, out?: Record<string, number>}[]}} saved */
  function offer({ campaigns }) {
    const found = campaigns.find((each) => each.out?.[scenario]);
    fill(place, found ? resultLink(url(`#/${found.operation ? "operation" : "campaign"}/${encodeURIComponent(found.id)}`, { result: game })) : otherwise);
  }
  get("/api/campaigns", signal).then(offer, () => fill(place, otherwise));
  return place;
}

/** @param {string} href */
const resultLink = (href) => h("a", { class: "button primary", href }, "Take the result to the campaign");
