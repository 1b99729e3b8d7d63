// All that the player has entered. It is in parts, such as the OGame battle or the campaign, each with its own undo.
// A part is JSON that is never changed in place. Screens draw it, and keep nothing of the player's themselves.

import { changed } from "./changes.js";
import { load, save } from "./storage.js";

/** @typedef {(string | number)[]} Path */
/** @typedef {Record<string, unknown>} Keys */
/** @typedef {{now?: unknown, past: unknown[], future: unknown[]}} Part The lists have the nearest step first. */

/** Keys that follow each other in one field within this time are one step. */
const ONE_STEP_MS = 1500;
const MOST_STEPS = 200;

/** The steps that outlast a reload take up to so many characters a part. */
const MOST_STORED = 150_000;

/** So many states that other tabs left in a part are kept when this one stores its own. */
const MOST_DISPLACED = 5;

/** @type {Map<string, Part>} */
const parts = new Map();
let lastTyped = { where: "", when: 0 };

/** The parts that the browser would not store. @type {Set<string>} */
export const unstored = new Set();

/** The parts whose next step back is another tab's work. @type {Set<string>} */
export const withOthersWork = new Set();

/** It rises with every step in any part, and with every undo. */
export let stepsTaken = 0;

/** @param {unknown} value @returns {value is Keys} */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} one @param {unknown} other */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @param {unknown} whole @param {Path} path @returns {unknown} */
export function valueAt(whole, path) {
  let value = whole;
  for (const step of path) value = value instanceof Object ? Reflect.get(value, step) : undefined;
  return value;
}

/**
 * A copy with another value at `path`. `undefined` removes what is there, and with it a table that has no other key.
 * @param {unknown} whole @param {Path} path @param {unknown} value @returns {unknown}
 */
export function withValue(whole, [step, ...deeper], value) {
  if (step === undefined) return value;
  const inner = withValue(valueAt(whole, [step]), deeper, value);
  if (typeof step === "number")
    return /** @type {unknown[]} */ ([whole ?? []].flat()).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  const table = { ...(isTable(whole) ? whole : {}), [step]: inner };
  if (inner === undefined || (deeper.length > 0 && isSame(inner, {}))) delete table[step];
  return table;
}

/** @param {import("./storage.js").Store} store @param {string} name @returns {(Part & {displaced?: unknown[]}) | undefined} */
function storedPart(store, name) {
  const stored = load(store, name);
  return isTable(stored) ? { past: [], future: [], ...stored } : undefined;
}

/** A tab keeps to its own work. A new one starts from the latest of any, and can step back to the others'. @param {string} name */
function partNamed(name) {
  let part = parts.get(name);
  if (!part) {
    const stored = storedPart("sessionStorage", name) ?? storedPart("localStorage", name);
    const { now, past = [], future = [], displaced = [] } = stored ?? {};
    part = { now, past: [...displaced, ...past], future };
    parts.set(name, part);
    save("sessionStorage", name, part);
    if (displaced.length > 0 && save("localStorage", name, part)) withOthersWork.add(name);
  }
  return part;
}

/** What other tabs have stored for a part, which storing this tab's would otherwise lose. @param {string} name */
function displacedIn(name) {
  const { now, displaced = [] } = storedPart("localStorage", name) ?? {};
  const own = parts.get(name)?.now;
  const others = [now, ...displaced].filter((it) => it !== undefined && !isSame(it, own));
  return nearest(others.slice(0, MOST_DISPLACED));
}

/** @param {unknown[]} steps */
function nearest(steps) {
  let room = MOST_STORED;
  const end = steps.findIndex((step) => {
    room -= JSON.stringify(step).length;
    return room < 0;
  });
  return steps.slice(0, end < 0 ? steps.length : Math.max(end, 1));
}

/** @param {string} name @param {Part} part */
function keep(name, part) {
  const displaced = displacedIn(name);
  parts.set(name, part);
  withOthersWork.delete(name);
  const whole = { now: part.now, past: nearest(part.past), future: nearest(part.future) };
  /** @param {import("./storage.js").Store} store @param {object} more */
  const stores = (store, more) => save(store, name, { ...whole, ...more }) || save(store, name, { now: part.now });
  if ([stores("sessionStorage", {}), stores("localStorage", { displaced })].every(Boolean)) unstored.delete(name);
  else unstored.add(name);
  changed();
}

/** A part, or a place within one. It always reads what is there now. @template [T=unknown] */
export class Entry {
  /** @param {string} part @param {Path} path */
  constructor(part, path = []) {
    this.part = part;
    this.path = path;
  }

  get value() {
    return /** @type {T} */ (valueAt(partNamed(this.part).now, this.path));
  }

  /** Its keys, or none if it is no table. */
  get keys() {
    return /** @type {Keys} */ (isTable(this.value) ? this.value : {});
  }

  /** One for each item of its list. */
  get items() {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  /** @param {Path} steps @returns {Entry} */
  at(...steps) {
    return new Entry(this.part, [...this.path, ...steps]);
  }

  /** A step that can be undone. @param {T | undefined} value */
  set(value) {
    lastTyped.where = "";
    this.#write(value, true);
  }

  /** Like `set`, for one key after another. @param {T | undefined} value @param {string} field Which, if several write here. */
  type(value, field = "") {
    const typed = { where: JSON.stringify([this.part, this.path, field]), when: Date.now() };
    this.#write(value, typed.where !== lastTyped.where || typed.when - lastTyped.when > ONE_STEP_MS);
    lastTyped = typed;
  }

  /** A change that belongs to the last step. @param {T | undefined} value */
  amend(value) {
    this.#write(value, false);
  }

  /** Adds an item to its list. @param {unknown} item */
  add(item) {
    const added = this.at(this.items.length);
    added.set(item);
    return added;
  }

  /** @param {unknown} value @param {boolean} isStep */
  #write(value, isStep) {
    const { now, past } = partNamed(this.part);
    const next = withValue(now, this.path, value);
    if (isSame(next, now)) return;
    if (isStep) stepsTaken++;
    const steps = isStep && now !== undefined ? [now, ...past.slice(0, MOST_STEPS)] : past;
    keep(this.part, { now: next, past: steps, future: [] });
  }
}

/** What undoes a part's last step, and what does it again. Each is there only if there is such a step. @param {string} name */
export function historyOf(name) {
  const { now, past, future } = partNamed(name);
  /** @param {Part} part */
  const goTo = (part) => () => {
    lastTyped.where = "";
    stepsTaken++;
    keep(name, part);
  };
  return {
    undo: past.length > 0 ? goTo({ now: past[0], past: past.slice(1), future: [now, ...future] }) : undefined,
    redo: future.length > 0 ? goTo({ now: future[0], past: [now, ...past], future: future.slice(1) }) : undefined,
  };
}
