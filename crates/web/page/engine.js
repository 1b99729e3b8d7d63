// Where questions are answered: in the program that serves this page. The site has another file in its place.

/** @import { Remark } from "../types/questions.js" */
/** @import { Mistake, Options } from "./api.js" */

export const PRIVACY =
  "Everything is worked out by the theorycraft program that serves this page. Your saves and reports go nowhere else.";

/** @type {Mistake} */
export const NO_ANSWER = {
  message: "theorycraft does not answer.",
  hint: "Start `theorycraft serve` again. What you entered is kept.",
  isPassing: true,
};

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read().catch(() => Promise.reject(NO_ANSWER));
  let rest = "";
  for (let chunk = await next(); !chunk.done; chunk = await next()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** Gives the answer, or throws a Mistake. @param {string} route @param {object} keys @param {Options} options @returns {Promise<unknown>} */
export async function send(route, keys, { file, signal, onProgress }) {
  const query = file ? `?${new URLSearchParams({ keys: JSON.stringify(keys) })}` : "";
  const headers = {
    "Content-Type": file ? "application/octet-stream" : "application/json",
    Accept: "application/x-ndjson",
  };
  const request = { method: "POST", headers, body: file ?? JSON.stringify(keys), signal };
  const response = await fetch(`api/${route}${query}`, request).catch(() => Promise.reject(NO_ANSWER));
  if (!response.ok || !response.body) throw (await response.json().catch(() => ({}))).error ?? NO_ANSWER;
  for await (const line of linesOf(response.body)) {
    /** @type {{progress: [done: number, all: number]} | {answer: unknown} | {error: Remark}} */
    const update = JSON.parse(line);
    if ("answer" in update) return update.answer;
    if ("error" in update) throw update.error;
    onProgress?.(update.progress[0] / update.progress[1]);
  }
  throw NO_ANSWER;
}
