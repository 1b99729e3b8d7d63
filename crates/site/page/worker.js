// Runs one question at a time in WebAssembly. src/browser.rs declares what is lent to it here.

/**
 * @typedef {object} Order A question, and this worker's place in the crew that answers it.
 * @property {WebAssembly.Module} program
 * @property {string} route
 * @property {string} keys
 * @property {Blob | undefined} file
 * @property {number} seat
 * @property {number} seats
 * @property {number} random
 * @property {number} memory The bytes that it may use.
 */
/** @typedef {{blocks: Uint8Array[], now: number}} Exchange What each of the crew has played, and the time by their common clock. */
/**
 * @typedef {{kind: "progress", share: number} | {kind: "could share", memory: number} | {kind: "blocks", bytes: Uint8Array}
 *   | {kind: "answer" | "error" | "panic" | "trap", text: string}} Report
 */

const MESSAGES = /** @type {const} */ (["answer", "error", "panic", "blocks"]);

/** Long enough to be worth an exchange, and short enough that little is played in vain. */
const TURN_MS = 30;
const PROGRESS_MS = 50;

// Only a browser with these can let a program wait for the others. TypeScript's library does not list them yet.
const { Suspending, promising } =
  /** @type {{Suspending?: new (wait: () => Promise<void>) => () => void, promising?: (main: unknown) => () => Promise<void>}} */ (
    WebAssembly
  );

/** @param {Report} report */
const tell = (report) => postMessage(report);

/** @type {(exchange: Exchange) => void} */
let onExchange;

/** @param {Order} order */
async function answer({ program, route, keys, file, seat, seats, random, memory }) {
  /** @type {Uint8Array[]} */
  let inbox = [route, keys].map((text) => new TextEncoder().encode(text));
  if (file) inbox.push(new Uint8Array(await file.arrayBuffer()));
  let crewTime = 0;
  let turnStart = performance.now();
  let lastProgress = performance.now();
  let hasOffered = false;
  const heap = () => new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);

  async function waitForCrew() {
    const exchange = await new Promise((resolve) => {
      onExchange = resolve;
    });
    inbox = exchange.blocks;
    crewTime = exchange.now;
    turnStart = performance.now();
  }

  const worker = {
    next_length: () => inbox[0]?.length ?? -1,
    /** @param {number} into */
    take: (into) => heap().set(inbox.shift() ?? [], into >>> 0),
    /** @param {number} number @param {number} from @param {number} length */
    post(number, from, length) {
      const kind = MESSAGES[number];
      const bytes = heap().subarray(from >>> 0, (from >>> 0) + length);
      tell(kind === "blocks" ? { kind, bytes: bytes.slice() } : { kind, text: new TextDecoder().decode(bytes) });
    },
    wait_for_crew: Suspending ? new Suspending(waitForCrew) : () => {},
    seat: () => seat,
    seats() {
      if (Suspending && seats === 1 && !hasOffered) tell({ kind: "could share", memory: heap().length });
      hasOffered = true;
      return seats;
    },
    is_turn_over: () => performance.now() - turnStart > TURN_MS,
    now: () => (seats > 1 ? crewTime : performance.now()),
    random: () => random,
    memory_bytes: () => memory,
    /** @param {number} share */
    progress(share) {
      if (seat > 0 || performance.now() - lastProgress < PROGRESS_MS) return;
      lastProgress = performance.now();
      tell({ kind: "progress", share });
    },
  };
  const { exports } = await WebAssembly.instantiate(program, { worker });
  const main = seats > 1 && promising ? promising(exports.main) : /** @type {() => void} */ (exports.main);
  await main();
}

/** @param {MessageEvent<Order | Exchange>} event */
self.onmessage = ({ data }) => {
  if ("blocks" in data) onExchange(data);
  else answer(data).catch((thrown) => tell({ kind: "trap", text: String(thrown) }));
};
