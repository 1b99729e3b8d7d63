// Questions, typed by their routes, and the files that they are asked about.

import { NO_ANSWER, send } from "./engine.js";

/** @import { Questions, Remark } from "../types/questions.js" */
/**
 * The engine's, or one that the page finds itself. One that `isPassing` may be gone when the question is asked again.
 * @typedef {Pick<Remark, "message"> & Partial<Remark> & {isPassing?: boolean}} Mistake
 */
/** @typedef {{file?: Blob, signal?: AbortSignal, onProgress?: (share: number) => void}} Options */
/**
 * A request in which a number may still be the text that was typed, for the engine to read or explain.
 * @template {keyof Questions} Route
 * @typedef {{[Key in keyof Questions[Route]["request"]]:
 *   Questions[Route]["request"][Key] | (number extends Questions[Route]["request"][Key] ? string : never)}} Request
 */

const MIB = 2 ** 20;
const MOST_FILE_MIB = 256;
const MOST_TEXT_MIB = 4;

/** @param {Blob} file @param {number} most In MiB. */
export function checkSize(file, most = MOST_FILE_MIB) {
  if (file.size > most * MIB) throw { code: "limit", message: `The file is larger than the limit of ${most} MiB.` };
}

/** What was thrown, as something to show. @param {unknown} thrown @returns {Mistake} */
export function mistakeOf(thrown) {
  const isMistake = typeof thrown === "object" && thrown !== null && "message" in thrown && !(thrown instanceof Error);
  return isMistake ? /** @type {Mistake} */ (thrown) : { code: "internal", message: String(thrown) };
}

/**
 * Gives the answer, or throws a Mistake.
 * @template {keyof Questions} Route
 * @param {Route} route @param {Request<Route>} keys @param {Options} options
 */
export function ask(route, keys, options = {}) {
  return /** @type {Promise<Questions[Route]["answer"]>} */ (send(route, keys, options));
}

/** One of the page's own files. @param {string | URL} address */
export async function fetched(address) {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw NO_ANSWER;
  return response.blob();
}

/** @param {string} name */
export function example(name) {
  return fetched(`examples/${name}`);
}

/** A text file, by its byte-order mark if it has one. @param {Blob} file */
export async function textOf(file) {
  checkSize(file, MOST_TEXT_MIB);
  // Unlike `Blob.text`, a FileReader follows the mark.
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsText(file));
  if (reader.error)
    throw { code: "cannot_read", message: "The file cannot be read.", hint: "Choose a file, not a folder." };
  return String(reader.result);
}

/** A function that does its work only until that has once succeeded. @template T @param {() => Promise<T>} work */
export function once(work) {
  /** @type {Promise<T> | undefined} */
  let result;
  return () => {
    result ??= work().catch((thrown) => {
      result = undefined;
      throw thrown;
    });
    return result;
  };
}
