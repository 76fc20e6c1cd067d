// The pocket edition's stand-in for the server. No answer leaves until all that led to it is in lasting storage.

import { BrokenDownload } from "./downloads.js";
import { ATTACK_FORMS, bearsOnAttacks, keptForNextVisit } from "./early.js";
import { Folder, ROOT } from "./folder.js";
import { NAME } from "./place.js";
import { fetchRest, installRest, python, startPython } from "./python.js";
import { Overtaken } from "./storage.js";

/**
 * @typedef {{id: number, method: string, address: string, kind: string, body: Uint8Array}} Asked
 * @typedef {{status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer> | string}} Answer
 * @typedef {{id: number, answer: Answer} | {work: string} | {stopped: string} | {saved: true} | {downloaded: true}
 *   | {about: string, warning: string}} News
 */

const BROKEN = "Tinfish did not download whole. Check the connection, and try again. Your games are safe.";
const PARTLY = "Only Quick attack has downloaded so far. Check the connection, and try again.";
const FULL = "This device has no room left, so that was not saved. Make room, and enter it again. Nothing earlier is lost.";
const NO_STORAGE =
  "This browser will not let Tinfish save anything, as some private windows do not. " +
  "Quick attack works, but for a game, open the link in an ordinary window.";
const NOT_SAVED = "The browser's storage failed, so that was not saved. Enter it again. Nothing earlier is lost.";
const OTHER_TAB = "Another Tinfish tab kept saving at the same moment, so that was not saved. Enter it again. Nothing earlier is lost.";
const TRIES = 5;

/** @param {News} news */
const tell = (news) => postMessage(news);
const otherTabs = new BroadcastChannel(NAME);
/** @type {Folder} */
let folder;
/** tinfish.web.in_browser.answering.Answering @type {any} */
let tinfish;
let hasStorage = true;
let isWhole = false;
/** How often the folder has been put back. An answer that was worked out before that may tell of what never happened. */
let setbacks = 0;
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
let wantingRest = 0;

/** Run `work` when no other change, save or reading of the folder is under way. @template T @param {() => Promise<T>} work */
function alone(work) {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

/** @param {number} done @param {number} total */
function downloading(done, total) {
  tell({ work: done < total ? `Downloading: ${(done / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB` : "Starting…" });
}
/** @param {number} done @param {number} total */
const downloadingRest = (done, total) => wantingRest && downloading(done, total);

async function start() {
  tell({ work: "Starting…" });
  await startPython(downloading);
  folder = new Folder(python.FS);
  hasStorage = await folder.read().then(() => true, () => false);
  if (!hasStorage) tell({ about: "storage", warning: NO_STORAGE });
  tinfish = python.pyimport("tinfish.web.in_browser.answering").Answering(ROOT);
  tell({ work: "" });
  finishDownloading();
}

function finishDownloading() {
  fetchRest(downloadingRest).then(
    () => tell({ downloaded: true }),
    () => tell({ about: "offline", warning: `${PARTLY} Until then, Tinfish will not work without a signal.` }),
  );
}

/** @param {unknown} error */
function stop(error) {
  if (error instanceof BrokenDownload) return tell({ stopped: BROKEN });
  if (error instanceof WebAssembly.CompileError)
    return tell({ stopped: "This browser is too old for Tinfish. Update it, or open the link in another." });
  console.error(error);
  tell({ stopped: "Tinfish has stopped, perhaps for lack of memory. All that it has shown is saved. Close other tabs, and try again." });
}

/** @param {string} message @returns {Answer} */
const refusal = (message) => ({ status: 400, headers: [], body: JSON.stringify({ errors: [{ message }] }) });

/** @param {any} given a tuple in Python @returns {Answer} */
function taken(given) {
  const [status, headers, body] = given.toJs();
  given.destroy();
  return { status, headers, body };
}

/** @param {Asked} asked */
async function fromPython({ method, address, kind, body }) {
  const answering = tinfish.answer(method, address, kind, body);
  try {
    return taken(await answering);
  } finally {
    answering.destroy();
  }
}

async function catchUp() {
  if (await folder.read()) await tinfish.catch_up();
}

/** Null if all is stored. Otherwise the error, and Python has forgotten what was not. */
async function save() {
  try {
    const saved = await folder.save();
    if (saved.length) {
      otherTabs.postMessage(null);
      tell({ saved: true });
    }
    if (saved.some(bearsOnAttacks)) setTimeout(() => quickly({ method: "GET", address: ATTACK_FORMS, body: new Uint8Array() }));
    return null;
  } catch (error) {
    setbacks++;
    tinfish.forget();
    await catchUp().catch(() => {});
    return error ?? new Error();
  }
}

/** @param {Omit<Asked, "id" | "kind">} asked */
function quickly({ method, address, body }) {
  const given = tinfish.quickly(method, address, body);
  return given ? keptForNextVisit(address, taken(given), folder.known) : null;
}

/** @param {Asked} asked @returns {Promise<Answer>} */
async function answerAndSave(asked) {
  for (let tried = 0; ; ) {
    const [before, stamps] = [setbacks, new Map(folder.known)];
    // A GET may wait for news, so it must not hold up the rest.
    const read = asked.method === "GET" ? await fromPython(asked) : null;
    const { answer, failure } = await alone(async () => {
      if (read && setbacks !== before) return { answer: null, failure: null };
      return { answer: read ?? (await fromPython(asked)), failure: await save() };
    });
    if (!answer) continue; // it was another request that failed, so this one is only read again
    if (!failure) return keptForNextVisit(asked.address, answer, stamps);
    if (!(failure instanceof Overtaken) || ++tried === TRIES) return refusal(whyNotSaved(failure));
  }
}

/** @param {unknown} failure */
function whyNotSaved(failure) {
  if (failure instanceof Overtaken) return OTHER_TAB;
  if (failure instanceof DOMException && failure.name === "QuotaExceededError") return FULL;
  return hasStorage ? NOT_SAVED : NO_STORAGE;
}

/** @param {Asked} asked @returns {Promise<Answer>} */
async function answer(asked) {
  await turn; // so that it reads no file that may yet be put back
  const quick = quickly(asked);
  if (quick) return quick;
  if (isWhole) return answerAndSave(asked);
  wantingRest++;
  tell({ work: "Starting…" });
  try {
    await installRest(downloadingRest);
    tell({ downloaded: true });
    const given = await answerAndSave(asked);
    isWhole = true;
    return given;
  } catch (error) {
    if (error instanceof BrokenDownload) return refusal(PARTLY);
    throw error;
  } finally {
    if (!--wantingRest) tell({ work: "" });
  }
}

async function lookAgain() {
  await started;
  if (!isWhole) finishDownloading();
  await alone(catchUp).catch(() => {}); // a save checks again
}

const started = start();
started.catch(stop);
otherTabs.onmessage = () => lookAgain().catch(stop);
onmessage = (/** @type {MessageEvent<Asked | null>} */ { data }) => {
  if (!data) return lookAgain().catch(stop);
  return started.then(async () => tell({ id: data.id, answer: await answer(data) })).catch(stop);
};
