// Taking a refusal down once it is out of date.

/** @param {Element} within @param {string} which */
function drop(within, which) {
  for (const box of within.querySelectorAll(".problems")) if (box.querySelector(which)) box.replaceChildren();
}

/**
 * What is wrong inside `within` is shown until the player does something else, or the game reaches another decision.
 * @param {import("./live.js").Live} live
 * @param {Element} within
 */
export function dropStaleRefusals(live, within) {
  /** @param {Event} event */
  function pressed({ target }) {
    if (target instanceof Element && target.closest("button, [data-ship]") && !within.contains(target)) drop(within, "*");
  }
  within.addEventListener("input", () => drop(within, "*"));
  addEventListener("click", pressed, { capture: true, signal: live.signal });
  dropPastRefusals(live, within);
}

/** The same, but only at another decision. @param {import("./live.js").Live} live @param {Element} within */
export function dropPastRefusals(live, within) {
  let last = live.decision;
  live.onChange(() => {
    // That an order came too late is news about this very change.
    if (last !== live.decision) drop(within, ".notice:not(.too-late)");
    last = live.decision;
  });
}
