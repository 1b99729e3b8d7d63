// A screen's state lives in the address, after the #, so that a link or a reload brings it back.

/** @import { Json } from "./dom.js" */

/** The screen's name, and its state if the address has one. @returns {[string, Json]} */
export function readAddress() {
  const [, name, state] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  try {
    return [name, JSON.parse(decodeURIComponent(state))];
  } catch {
    return [name, undefined];
  }
}

let timer = 0;

/** @param {string} screen @param {Json} state */
export function writeAddress(screen, state) {
  const hash = `#${screen}?${encodeURIComponent(JSON.stringify(state))}`;
  document.querySelector(`nav a[data-screen="${screen}"]`)?.setAttribute("href", hash);
  // Browsers refuse more than a few changes a second.
  clearTimeout(timer);
  timer = setTimeout(() => document.body.dataset.screen === screen && history.replaceState(null, "", hash), 150);
}
