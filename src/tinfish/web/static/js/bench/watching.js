// A long run: starting it from a form, its progress and Stop, and then its result.

import { Problem, get, post, wasCancelled } from "../api.js";
import { fill, h } from "../dom.js";
import { attempt, button, showProblem } from "../parts.js";

/**
 * Gives a function that shows a run which has already begun.
 * @param {{address: string, form: HTMLFormElement, answer: HTMLElement, question: string, asked: () => unknown,
 *   resultOf: (run: any) => import("../dom.js").Child[], signal: AbortSignal}} page
 */
export function runsFrom({ address, form, answer, question, asked, resultOf, signal }) {
  let watching = 0;

  /** Show a run until it ends, or until another is started. @param {any} run */
  async function watch(run) {
    const mine = ++watching;
    const waiting = progress(() => post(`${address}/stop`), run.inline);
    if (run.running) fill(answer, waiting.element);
    try {
      while (run?.running && mine === watching) {
        waiting.update(run.progress);
        await new Promise((wake) => setTimeout(wake, run.inline ? 0 : 200)); // an inline run plays only while it is asked
        run = await get(address, signal);
      }
    } catch (error) {
      if (!wasCancelled(error)) fill(answer, h("p", "lead", question));
      throw error;
    }
    if (mine !== watching) return;
    const failed = run?.errors || run?.refused;
    fill(answer, ...(run?.result ? resultOf(run) : [h("p", "lead", failed ? question : "Stopped before any battle was finished.")]));
    if (failed) showProblem(form, new Problem(400, run));
    (failed ? form.querySelector("[aria-invalid], .problems > *") : null)?.scrollIntoView({ block: "nearest" });
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, async () => {
      const watched = watch(await post(address, asked(), signal));
      answer.scrollIntoView({ block: "nearest" });
      await watched;
    });
  });
  return (/** @type {any} */ run) => attempt(form, () => watch(run));
}

/** @param {() => unknown} stop @param {boolean} inline */
function progress(stop, inline) {
  const words = h("span");
  const meter = h("progress", { "aria-label": "Battles played" });
  const heading = h("div", "row spread", h("span", "row", h("span", "spinner"), words), button("Stop", stop));
  const element = h("div", "stack", heading, meter, h("p", "hint", inline ? "It waits while you are on another page." : "It carries on if you leave this page."));
  /** @param {{done: number, total: number, compiling: boolean, why: string} | null} now */
  function update(now) {
    if (!now) fill(words, "Working…");
    else if (now.compiling) fill(words, `Compiling the rules. It takes about a minute, once. ${now.why}`);
    else {
      fill(words, `${now.done.toLocaleString("en-GB")} of ${now.total.toLocaleString("en-GB")} battles`);
      meter.value = now.done / now.total;
    }
  }
  return { element, update };
}
