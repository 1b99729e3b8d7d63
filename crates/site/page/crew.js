// Workers, one a core. A question starts on one, and if it turns out long it starts again on all.

/** @import { Exchange, Order, Report } from "./worker.js" */
/** @typedef {Extract<Report, {text: string}>} Ending */

const GIB = 2 ** 30;

/** A quarter of the device's, where the browser tells it. WebAssembly's addresses end at 4 GiB. */
const MEMORY = Math.min(2, Number(Reflect.get(navigator, "deviceMemory") ?? 4) / 4) * GIB;
const CORES = navigator.hardwareConcurrency || 1;

/** Most questions are answered before it would pay to call the others. */
const ALONE_MS = 120;

/** A worker that is no longer needed may take this long to finish. Ending it is certain, but another must then be started. */
const GRACE_MS = 50;

const hire = () => new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** One starts while the first program is still on its way. */
const idle = [hire()];

/** @param {Worker} worker */
function dismiss(worker) {
  const ending = setTimeout(() => worker.terminate(), GRACE_MS);
  /** @param {MessageEvent<Report>} event */
  worker.onmessage = ({ data }) => {
    if (data.kind !== "answer" && data.kind !== "error") return;
    clearTimeout(ending);
    rest(worker);
  };
}

/** @param {Worker} worker */
function rest(worker) {
  worker.onmessage = null;
  if (idle.length <= CORES) idle.push(worker);
  else worker.terminate();
}

/**
 * @param {Pick<Order, "program" | "route" | "keys" | "file">} question
 * @param {{threads?: number, signal?: AbortSignal, onProgress?: (share: number) => void}} options
 * @returns {Promise<Ending>}
 */
export function work(question, { threads = CORES, signal, onProgress }) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  const asked = performance.now();
  /** @type {Set<Worker>} */
  const crew = new Set();
  let calling = 0;

  function disband() {
    clearTimeout(calling);
    crew.forEach(dismiss);
    crew.clear();
  }

  /** @param {number} seats */
  function start(seats) {
    disband();
    const started = performance.now();
    /** @type {Uint8Array[]} */
    let blocks = [];

    /** @param {Worker} worker @param {Report} report */
    function hear(worker, report) {
      if (report.kind === "progress") {
        onProgress?.(report.share);
      } else if (report.kind === "could share") {
        const wanted = Math.min(threads, CORES, Math.floor(MEMORY / report.memory));
        if (wanted > 1) calling = setTimeout(() => start(wanted), asked + ALONE_MS - performance.now());
      } else if (report.kind === "blocks") {
        if (blocks.push(report.bytes) < seats) return;
        /** @type {Exchange} */
        const exchange = { blocks, now: performance.now() - started };
        for (const member of crew) member.postMessage(exchange);
        blocks = [];
      } else {
        crew.delete(worker);
        if (report.kind === "answer" || report.kind === "error") rest(worker);
        else worker.terminate();
        disband();
        resolve(report);
      }
    }

    for (let seat = 0; seat < seats; seat++) {
      const worker = idle.pop() ?? hire();
      worker.onmessage = ({ data }) => hear(worker, data);
      worker.onerror = () => crew.has(worker) && hear(worker, { kind: "panic", text: "a worker could not start" });
      worker.postMessage({ ...question, seat, seats, random, memory: MEMORY });
      crew.add(worker);
    }
  }

  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => {
    disband();
    reject(signal.reason);
  });
  start(1);
  return promise;
}
