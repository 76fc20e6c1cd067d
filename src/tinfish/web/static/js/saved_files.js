// What the lists of saved games and saved campaigns share.

import { Problem, download, post, remove, url } from "./api.js";
import { h } from "./dom.js";
import { button, confirmed } from "./parts.js";

/** @typedef {"game" | "campaign"} Kind */

/** @param {Kind} kind */
export const opening = (kind) => (/** @type {{id: string}} */ { id }) => (location.hash = `#/${kind}/${id}`);

/** @param {number} seconds since 1970 */
export const whenSaved = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Take in a file or, if it is damaged and the host agrees, its sound part. @param {Kind} kind @param {File} file */
export async function takeIn(kind, file) {
  /** @param {boolean} [recover] */
  const send = (recover) => post(url(`/api/${kind}s/upload`, { name: file.name, recover }), file).then(opening(kind));
  try {
    await send();
  } catch (error) {
    if (!(error instanceof Problem) || error.errors[0]?.field !== "recover") throw error;
    if (await confirmed(`Recover this ${kind}?`, `${file.name} ${error.message}`, "Recover it")) await send(true);
  }
}

/**
 * One line of a list.
 * @param {Kind} kind
 * @param {{id: string, title: string, fault?: string, recoverable?: boolean}} saved
 * @param {{facts: unknown[], opens: string, finished?: boolean}} shown `opens` is the word on its link
 * @param {() => unknown} refresh
 */
export function savedFile(kind, { id, title, fault, recoverable }, { facts, opens, finished }, refresh) {
  const address = `/api/${kind}s/${id}`;
  async function putAway() {
    const says = `${title} leaves this list. Its file is kept, in the folder ${kind}s/put-away.`;
    if (await confirmed(`Put this ${kind} away?`, says, "Put it away")) await remove(address).then(refresh);
  }
  const tools = [
    !fault && h("a", { class: finished ? "button small" : "button small primary", href: `#/${kind}/${id}`, "aria-label": `${opens} ${title}` }, opens),
    !fault && button("Download", () => download(`${address}/file`), "small quiet"),
    recoverable && button("Recover", () => post(`${address}/recover`).then(opening(kind)), "small primary"),
    button("Put away", putAway, "small quiet"),
  ];
  const words = fault ? h("p", "error", `This file ${fault}`) : h("p", "muted small", facts.filter(Boolean).join(" · "));
  return h("li", null, h("div", null, h("h3", null, title), words), h("div", "row", tools));
}
