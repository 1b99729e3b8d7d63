// Questions to the server, typed by their routes.

/** @import { Questions, Remark } from "../types/questions.js" */
/** @typedef {Pick<Remark, "message"> & Partial<Remark>} Mistake The server's, or one that the page finds itself. */
/** @typedef {{file?: Blob, signal?: AbortSignal, onProgress?: (share: number) => void}} Options */
/**
 * A request in which a number may still be the text that was typed, for the server to read or explain.
 * @template Request
 * @typedef {{[Key in keyof Request]: Request[Key] | (number extends Request[Key] ? string : never)}} AsTyped
 */

const MIB = 2 ** 20;
const MOST_FILE_MIB = 256;
const MOST_TEXT_MIB = 4;

/** @type {Mistake} */
const NO_SERVER = {
  message: "theorycraft does not answer.",
  hint: "Start `theorycraft serve` again. What you typed is kept.",
};

/** @param {Blob} file @param {number} most In MiB. */
function checkSize(file, most) {
  if (file.size > most * MIB) throw { code: "limit", message: `The file is larger than the limit of ${most} MiB.` };
}

/** What was thrown, as something to show. @param {unknown} thrown @returns {Mistake} */
export function mistakeOf(thrown) {
  const isMistake = typeof thrown === "object" && thrown !== null && "message" in thrown;
  return isMistake ? /** @type {Mistake} */ (thrown) : { code: "internal", message: String(thrown) };
}

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * Gives the answer, or throws a Mistake.
 * @template {keyof Questions} Route
 * @param {Route} route @param {AsTyped<Questions[Route]["request"]>} keys @param {Options} options
 * @returns {Promise<Questions[Route]["answer"]>}
 */
export async function ask(route, keys, { file, signal, onProgress } = {}) {
  if (file) checkSize(file, MOST_FILE_MIB);
  const query = file ? `?${new URLSearchParams({ keys: JSON.stringify(keys) })}` : "";
  const headers = {
    "Content-Type": file ? "application/octet-stream" : "application/json",
    Accept: "application/x-ndjson",
  };
  const response = await fetch(`api/${route}${query}`, {
    method: "POST",
    headers,
    body: file ?? JSON.stringify(keys),
    signal,
  }).catch(() => Promise.reject(NO_SERVER));
  if (!response.ok || !response.body) throw (await response.json()).error;
  for await (const line of linesOf(response.body)) {
    /** @type {{progress: [done: number, all: number]} | {answer: Questions[Route]["answer"]} | {error: Remark}} */
    const update = JSON.parse(line);
    if ("answer" in update) return update.answer;
    if ("error" in update) throw update.error;
    onProgress?.(update.progress[0] / update.progress[1]);
  }
  throw NO_SERVER;
}

/** @param {string} name */
export async function example(name) {
  return (await fetch(`examples/${name}`)).blob();
}

/** A text file, by its byte-order mark if it has one. @param {Blob} file */
export async function textOf(file) {
  checkSize(file, MOST_TEXT_MIB);
  // Unlike `Blob.text`, a FileReader follows the mark.
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsText(file));
  return String(reader.result);
}

/** Work of which only the latest counts. Starting anew stops the last, in the server too. */
export class Latest {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work @param {(mistake: Mistake) => void} onMistake */
  async run(work, onMistake) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    await work(signal).catch((thrown) => signal.aborted || onMistake(mistakeOf(thrown)));
  }
}
