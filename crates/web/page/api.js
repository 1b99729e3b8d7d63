// Questions to the server.

/** @import { Json } from "./dom.js" */
/** @typedef {{message: string, hint?: string | null, path?: (string | number)[], line?: number | null}} Mistake */
/** @typedef {{file?: Blob, signal?: AbortSignal, onProgress?: (share: number) => void}} Options */

/**
 * Gives the answer, or throws a Mistake.
 * @param {string} question @param {Json} keys @param {Options} options
 * @returns {Promise<Json>}
 */
export async function ask(question, keys = {}, { file, signal, onProgress } = {}) {
  const query = file ? `?${new URLSearchParams({ keys: JSON.stringify(keys) })}` : "";
  const headers = {
    "Content-Type": file ? "application/octet-stream" : "application/json",
    Accept: "application/x-ndjson",
  };
  const gone = {
    message: "theorycraft does not answer",
    hint: "start `theorycraft serve` again; what you typed is kept",
  };
  if (file && file.size > 256 * 2 ** 20) throw { message: "the file is larger than the limit of 256 MiB" };
  const response = await fetch(`api/${question}${query}`, {
    method: "POST",
    headers,
    body: file ?? JSON.stringify(keys),
    signal,
  }).catch(() => Promise.reject(gone));
  if (!response.ok || !response.body) throw (await response.json()).error;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, last] = ["", /** @type {Json} */ ({ error: gone })];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const update of lines.map((line) => JSON.parse(line))) {
      if (update.progress) onProgress?.(update.progress[0] / update.progress[1]);
      else last = update;
    }
  }
  if (last.error) throw last.error;
  return last.answer;
}

/** @param {string} name */
export async function example(name) {
  return (await fetch(`examples/${name}`)).blob();
}

/** A text file, by its byte-order mark if it has one. @param {Blob} file */
export async function textOf(file) {
  if (file.size > 4 * 2 ** 20) throw { message: "the file is larger than the limit of 4 MiB" };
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
    await work(signal).catch((mistake) => signal.aborted || onMistake(mistake));
  }
}
