// An operation: whose seat the screen shows, and the curtain between two players who share it.

import { get, linkKey, pocket, url } from "../api.js";
import { fill, h, stylesheet } from "../dom.js";
import { invite } from "../game/invite.js";
import { phaseButton } from "../game/phase_button.js";
import { flag, redFirst } from "../game/ships.js";
import { Screen } from "../operation/screen.js";
import { attempt, button, confirmed } from "../parts.js";

await Promise.all(["game", "tools", "sea", "night", "campaign", "operation"].map(stylesheet));

/** @typedef {{title: string, phase: string, seat: string, sides: {name: string, computer: boolean, ready: boolean}[]}} Seats */

const LOOK_EVERY = 3000; // milliseconds, for what another screen has entered

/** @param {HTMLElement} root @param {import("../main.js").Visit} visit */
export async function show(root, { path: [id = ""], query, signal }) {
  const fetchSeats = () => /** @type {Promise<Seats>} */ (get(`/api/operations/${encodeURIComponent(id)}`, signal));
  const { sides, seat: linked } = await fetchSeats();
  const twoPlayers = sides.every((side) => !side.computer);
  // Only a side's seat is ever in the address, so that neither a reload nor the Back button can show the umpire's view.
  const ownSeat = linked || (sides.find((side) => twoPlayers && side.name === query.get("seat"))?.name ?? "");
  const address = (seat = linkKey ? "" : ownSeat) => url(`#/operation/${encodeURIComponent(id)}`, { seat });
  const shared = twoPlayers && !ownSeat;
  let leaving = new AbortController();
  signal.addEventListener("abort", () => leaving.abort());

  const invitation = () => twoPlayers && button("Invite", () => invite(`/api/operations/${encodeURIComponent(id)}/links`), "small");

  function leave() {
    leaving.abort();
    return (leaving = new AbortController()).signal;
  }

  /** @param {() => void} [first] */
  function umpiresView(first) {
    const warning = "It shows the forces and missions of both sides. A player who looks cannot forget them.";
    return button("The umpire’s view", async () => (first?.(), await confirmed("Open the umpire’s view?", warning, "Show everything")) && sit("umpire"), "small");
  }

  /** @param {string} seat @param {string | null} [result] a finished game, to be taken first */
  async function sit(seat, result) {
    const seated = leave();
    const handOver = shared ? () => curtain(seat) : seat !== ownSeat ? () => sit(ownSeat) : undefined;
    const otherSeats = (/** @type {() => void} */ first) => !linkKey && h("div", "row", invitation(), seat !== "umpire" && umpiresView(first));
    const screen = new Screen(root, { id, seat, ownSeat, handOver, otherSeats }, seated);
    await screen.campaign.refresh();
    if (result) await screen.attempt(() => screen.enter("result", { game: result }));
    if (twoPlayers && !pocket) watch(screen, seated);
    document.addEventListener("visibilitychange", () => document.hidden || attempt(null, () => screen.campaign.refresh()), { signal: seated });
  }

  /** @param {string} [last] the seat that has just left the screen @param {string | null} [result] */
  async function curtain(last, result) {
    leave();
    fill(root);
    const now = await fetchSeats();
    if (now.phase === "over") return sit("umpire"); // by name, since an undo would bring the secrets back
    const waiting = now.sides.filter((side) => !side.ready || now.phase === "contacts");
    const next = waiting.find((side) => side.name !== last) ?? waiting[0] ?? now.sides[0];
    const other = now.sides[1 - now.sides.indexOf(next)];
    const card = h(
      "section",
      "card framed stack",
      h("p", "eyebrow", now.title),
      h("h2", null, flag(now.sides.indexOf(next)), `Pass the screen to ${next.name}`),
      h("p", null, `The player for ${other.name} should look away now. Each side is shown only its own forces and its reports.`),
      phaseButton(`Show the chart for ${next.name}`, () => sit(next.name, result), "primary lift"),
      h("p", "hint", "With a device each, nobody has to look away. Invite the other player, and keep this one for ", now.sides.map(({ name }, side) => [side > 0 && " or ", h("a", { href: address(name) }, name)]), "."),
      h("div", "row", invitation()),
      h("details", null, h("summary", "small", "Somebody else is looking"), h("div", "row", button(`The chart for ${other.name}`, () => sit(other.name, result), "small"), umpiresView())),
    );
    root.classList.toggle("red-first", redFirst(now.sides));
    fill(root, h("div", "curtain", card));
  }

  const result = query.get("result");
  if (result) history.replaceState(null, "", address());
  await (shared ? curtain(undefined, result) : sit(ownSeat, result));
}

/** Draw the screen again whenever what its seat is shown has changed. @param {Screen} screen @param {AbortSignal} signal */
async function watch({ campaign }, signal) {
  /** The other side's orders change the revision, and nothing else. @param {import("../campaign/types.js").State} state */
  const seen = ({ view, games }) => JSON.stringify([{ ...view, revision: 0 }, games]);
  while (!signal.aborted) {
    await new Promise((done) => setTimeout(done, LOOK_EVERY));
    if (document.hidden) continue;
    const state = await get(campaign.address("", { entries: 1 }), signal).catch(() => null); // a lost connection is told at the next tap
    if (state && seen(state) !== seen(campaign.state)) await attempt(null, () => campaign.refresh());
  }
}
