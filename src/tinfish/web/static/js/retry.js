// Loads a phone's page again if the wifi has dropped one of its files. Those that did arrive are kept, so each try is shorter.
// It is no module, so that it runs before any of them can fail.

{
  const MOST_TRIES = 5;
  const BETWEEN_TRIES = 1000; // milliseconds
  /** @type {number} */
  const tries = history.state?.tries ?? 0;
  let failed = false;

  /** A reload with no connection would leave the browser's own error page, which never tries again. */
  const reloadOnceInTouch = () =>
    fetch("/api/session").then(
      () => location.reload(),
      () => void setTimeout(reloadOnceInTouch, BETWEEN_TRIES),
    );

  /** @param {Event} event */
  const lost = ({ target }) => {
    if (failed || tries >= MOST_TRIES || !(target instanceof HTMLScriptElement || target instanceof HTMLLinkElement)) return;
    failed = true;
    // The files that are still on their way are worth waiting for.
    const again = () => (history.replaceState({ tries: tries + 1 }, ""), reloadOnceInTouch());
    if (document.readyState === "complete") again();
    else addEventListener("load", again);
  };
  addEventListener("error", lost, true);
}
