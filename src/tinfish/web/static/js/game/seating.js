// Whose picture a game's page shows. Under fog of war that can change, and then nothing of the last one is kept:
// its screen, its connection and its dialogs all go before the next is asked for. The address never names a seat,
// so a reload or the Back button brings the curtain.

import { Problem, wasCancelled } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "../parts.js";
import { stayAwake } from "./awake.js";
import { curtain } from "./curtain.js";
import { Live } from "./live.js";
import { notices } from "./notices.js";
import { redFirst } from "./ships.js";

/** @param {Live} live */
const needsCurtain = (live) => live.shared && live.view.fog?.shown === "nothing";

/** @param {HTMLElement} root @param {Live} live */
export function dress(root, live) {
  document.title = `${live.view.title} · Tinfish`;
  root.classList.add("game");
  root.classList.toggle("red-first", redFirst(live.view.sides));
  stayAwake(live);
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} visit aborted when the page is left
 * @param {string} first the seat to begin in
 */
export async function takeSeat(root, id, visit, first) {
  let sitting = new AbortController();
  let secret = false; // whether the page shows what somebody else at this screen must not see

  function clear() {
    sitting.abort();
    sitting = new AbortController();
    for (const each of document.querySelectorAll("dialog")) each.close();
    for (const each of document.querySelectorAll("dialog, #toasts > *")) each.remove();
    fill(root);
    scrollTo(0, 0);
  }

  /** @param {string} seat as the routes name it, or empty for this screen's usual one */
  async function open(seat) {
    const live = await Live.join(id, sitting.signal, seat, move);
    const screen = live.view.table ? (await import("./table.js")).tableScreen : (await import("./map.js")).mapScreen;
    if (live.signal.aborted) return;
    const curtained = needsCurtain(live);
    secret = live.shared && !curtained;
    dress(root, live);
    // The end of the battle lifts the curtain, and undoing the end brings it down again.
    live.onChange(() => needsCurtain(live) !== curtained && move(""));
    if (curtained) return curtain(root, live);
    screen(root, live);
    // At a table they come and go as others roll, so they go below the buttons, and move none from under a finger.
    (root.querySelector(".fleets") ?? root.querySelector(".game-header"))?.after(notices(live));
    live.unfinished.watch();
  }

  /** @param {string} seat */
  async function move(seat) {
    clear();
    try {
      await open(seat);
    } catch (error) {
      if (wasCancelled(error)) return;
      if (!(error instanceof Problem)) throw error;
      const again = button("Try again", () => move(""), "primary");
      fill(root, h("div", "curtain", h("div", "card framed stack", h("p", null, error.message), again)));
    }
  }

  // A browser may keep a page as it was left, to show again at Back. So it is left empty.
  addEventListener("pagehide", () => secret && clear(), { signal: visit });
  addEventListener("pageshow", (event) => event.persisted && secret && move(""), { signal: visit });
  visit.addEventListener("abort", () => (secret ? clear() : sitting.abort()));
  await open(first);
}
