// Where the site's questions are answered: in this browser. It takes the place of the engine.js that asks a server.

import { work } from "./crew.js";

/** @import { Mistake, Options } from "./api.js" */

export const PRIVACY = "Everything is worked out in this browser. Your saves and reports never leave your device.";

const USE_THE_PROGRAM =
  "The theorycraft program can use all of a computer's memory, and is several times as fast. Its README says how to install it.";

/** @type {Mistake} */
const TOO_LARGE = { code: "memory", message: "This job is too large for a browser.", hint: USE_THE_PROGRAM };

/** @type {Mistake} */
export const NO_ANSWER = {
  message: "A part of this page could not be loaded.",
  hint: "Check your connection. What you entered is kept.",
  isPassing: true,
};

const TOO_OLD = {
  message: "This browser cannot run the simulator.",
  hint: "It needs WebAssembly with SIMD. Use a newer browser, or the theorycraft program.",
};

/** The rest of the site is fetched once the first answers are in. */
const OFFLINE_AFTER_MS = 1500;

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const programs = new Map();

/** @param {string} name */
async function compile(name) {
  const response = await fetch(new URL(`${name}.wasm`, import.meta.url));
  if (!response.ok) throw NO_ANSWER;
  // Not every file host knows this type.
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "Content-Type": "application/wasm" } }));
}

/** @param {string} route */
function programFor(route) {
  const name = route === "examples" ? "battle" : route.split("/")[0];
  const program =
    programs.get(name) ??
    compile(name).catch((thrown) => {
      programs.delete(name);
      throw thrown instanceof WebAssembly.CompileError ? TOO_OLD : NO_ANSWER;
    });
  programs.set(name, program);
  return program;
}

let hasAnswered = false;

/** A page that is not served over HTTPS may have no service worker. It then needs its host. */
function keepForOffline() {
  if (!hasAnswered) setTimeout(() => navigator.serviceWorker?.register("offline.js").catch(() => {}), OFFLINE_AFTER_MS);
  hasAnswered = true;
}

/** Gives the answer, or throws a Mistake. @param {string} route @param {object} keys @param {Options} options @returns {Promise<unknown>} */
export async function send(route, keys, { file, signal, onProgress }) {
  const question = { program: await programFor(route), route, keys: JSON.stringify(keys), file };
  const threads = "threads" in keys ? Number(keys.threads) || undefined : undefined;
  const { kind, text } = await work(question, { threads, signal, onProgress });
  keepForOffline();
  if (kind === "answer") return JSON.parse(text);
  // A program that is refused memory stops without a word.
  if (kind === "trap" || (kind === "panic" && text.includes("capacity overflow"))) throw TOO_LARGE;
  if (kind === "panic") throw { code: "internal", message: `theorycraft has a fault: ${text}` };
  /** @type {Mistake} */
  const mistake = JSON.parse(text);
  throw mistake.code === "memory" ? { ...mistake, ...TOO_LARGE } : mistake;
}
