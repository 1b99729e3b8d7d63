// The saves, reports and replays that the player has opened. They are too large for a part, which only names them.

import { checkSize, example } from "../api.js";
import { clear, createStore, delMany, get, set } from "../vendor/idb-keyval.js";
import { PREFIX } from "./storage.js";

/** @typedef {{id: string, name: string} | {example: string, name: string}} FileName */

const MOST_FILES = 12;
const LIST = "list";

/** They are at hand for this visit even if the browser will not store them. @type {Map<string, Blob>} */
const opened = new Map();

/** @type {ReturnType<typeof createStore> | undefined} */
let opening;

function shelf() {
  opening ??= createStore(`${PREFIX}files`, "files");
  return opening;
}

/** @param {string} id @param {ArrayBuffer} bytes */
async function store(id, bytes) {
  /** @type {string[]} */
  const ids = [id, ...((await get(LIST, shelf())) ?? [])];
  await delMany(ids.splice(MOST_FILES), shelf());
  await set(LIST, ids, shelf());
  await set(id, bytes, shelf());
}

/** Keeps a copy, since the game may write over the file itself. @param {File} file @returns {Promise<FileName>} */
export async function keepFile(file) {
  checkSize(file);
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const bytes = await file.arrayBuffer();
  opened.set(id, new Blob([bytes]));
  await store(id, bytes).catch(() => {});
  return { id, name: file.name };
}

/** @param {FileName} file @returns {Promise<Blob>} */
export async function contentOf(file) {
  if ("example" in file) return example(file.example);
  const content = opened.get(file.id) ?? (await get(file.id, shelf()).catch(() => undefined));
  if (content) return new Blob([content]);
  throw { code: "cannot_read", message: `This browser no longer has “${file.name}”.`, hint: "Open the file again." };
}

export function clearFiles() {
  return clear(shelf());
}
