// Answers, each filed under its whole question. So what a screen shows can only be the answer to what is entered.

import { ask, mistakeOf } from "../api.js";
import { useEffect, useLayoutEffect, useRef } from "../vendor/preact.js";
import { changed } from "./changes.js";
import { contentOf } from "./files.js";
import { load, save } from "./storage.js";

/** @import { Questions } from "../../types/questions.js" */
/** @import { Mistake, Options, Request } from "../api.js" */
/** @import { FileName } from "./files.js" */
/**
 * @template Answer
 * @typedef {object} Question
 * @property {string} key All that its answer depends on.
 * @property {(options: Options) => Promise<Answer>} work
 * @property {boolean} [isSlow] It goes on while another screen is shown, and its answer outlasts a reload.
 */
/** @template Answer @typedef {{answer?: Answer, mistake?: Mistake, progress?: number, running?: AbortController}} Job */
/**
 * @template Answer
 * @typedef {object} Outcome
 * @property {Answer} [answer]
 * @property {Answer} [latest] The same or, while that is on its way, the answer to the question before.
 * @property {Mistake} [mistake]
 * @property {boolean} isWorking
 * @property {boolean} isCancelled
 * @property {number} [progress]
 * @property {() => void} start
 * @property {() => void} cancel
 */

const MOST_JOBS = 60;
const RETRY_MS = 1500;

/** So many slow answers outlast a reload, if each has no more than so many characters. */
const MOST_STORED = 6;
const LARGEST_STORED = 200_000;

let stored = /** @type {[string, Job<unknown>][]} */ (load("sessionStorage", "answers") ?? []);

/** The one that was last used is last. @type {Map<string, Job<unknown>>} */
const jobs = new Map(stored);

/**
 * @template {keyof Questions} Route
 * @param {Route} route @param {Request<Route>} keys @param {{file?: FileName, isSlow?: boolean}} about
 * @returns {Question<Questions[Route]["answer"]>}
 */
export function question(route, keys, { file, isSlow } = {}) {
  /** @param {Options} options */
  const work = async (options) => ask(route, keys, { ...options, file: file && (await contentOf(file)) });
  return { key: JSON.stringify([route, keys, file]), work, isSlow };
}

/** @param {string} key @param {Job<unknown>} job */
function file(key, job) {
  jobs.delete(key);
  jobs.set(key, job);
  const [oldest] = jobs.keys();
  if (jobs.size > MOST_JOBS && !jobs.get(oldest)?.running) jobs.delete(oldest);
}

/** @param {string} key @param {Job<unknown>} job */
function store(key, job) {
  if (JSON.stringify([key, job]).length > LARGEST_STORED) return;
  stored = [...stored.slice(1 - MOST_STORED), [key, job]];
  save("sessionStorage", "answers", stored);
}

/** @param {Question<unknown>} question */
export async function start({ key, work, isSlow }) {
  if (jobs.get(key)?.running || jobs.get(key)?.answer !== undefined) return;
  const running = new AbortController();
  /** @param {Job<unknown>} job */
  const update = (job) => {
    if (running.signal.aborted) return;
    file(key, job);
    changed();
  };
  // A passing mistake stays in view until an attempt gets further.
  const { mistake } = jobs.get(key) ?? {};
  update({ running, mistake: mistake?.isPassing ? mistake : undefined });
  try {
    const answer = await work({ signal: running.signal, onProgress: (progress) => update({ running, progress }) });
    // Work that only fills in the model has no answer to keep, and is done again if it is needed again.
    if (answer === undefined && !running.signal.aborted) jobs.delete(key);
    else update({ answer });
    if (isSlow && !running.signal.aborted) store(key, { answer });
  } catch (thrown) {
    update({ mistake: mistakeOf(thrown) });
  }
}

/** @param {string} key */
function forgetUnanswered(key) {
  jobs.get(key)?.running?.abort();
  if (jobs.get(key)?.answer === undefined) jobs.delete(key);
}

/**
 * How a question stands. It is asked at once or after `delay` milliseconds or, if it `waits`, when the player says so.
 * @template Answer
 * @param {Question<Answer> | undefined} asked @param {{waits?: boolean, delay?: number}} when
 * @returns {Outcome<Answer>}
 */
export function useAnswer(asked, { waits = false, delay = 0 } = {}) {
  const key = asked?.key ?? "";
  const job = /** @type {Job<Answer> | undefined} */ (jobs.get(key));
  const shown = useRef({ key, answer: job?.answer });
  const isPassing = !job?.running && Boolean(job?.mistake?.isPassing || job?.mistake?.code === "busy");
  if (job?.answer !== undefined) file(key, job);
  shown.current = { key, answer: job?.answer ?? (job?.mistake ? undefined : shown.current.answer) };

  useLayoutEffect(() => {
    const isLeft = () => shown.current.key === key;
    return () => (isLeft() && asked?.isSlow ? undefined : forgetUnanswered(key));
  }, [key]);
  useLayoutEffect(() => {
    if (!asked || job || waits) return;
    const timer = setTimeout(start, delay, asked);
    return () => clearTimeout(timer);
  }, [key, !job]);
  useEffect(() => {
    const timer = asked && isPassing ? setTimeout(start, RETRY_MS, asked) : 0;
    return () => clearTimeout(timer);
  }, [key, job]);

  return {
    answer: job?.answer,
    latest: shown.current.answer,
    mistake: job?.mistake,
    isWorking: job ? Boolean(job.running) && !job.mistake : Boolean(asked) && !waits,
    isCancelled: job !== undefined && Object.keys(job).length === 0,
    progress: job?.progress,
    start: () => asked && start(asked),
    cancel() {
      forgetUnanswered(key);
      if (!jobs.has(key)) file(key, {});
      changed();
    },
  };
}
