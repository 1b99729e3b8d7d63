// A screen's state lives in the address, after the #, so that a link or a reload brings it back.

/** The screen's name, and its state if the address has one. @returns {[string, unknown]} */
export function readAddress() {
  const [, name, state] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  try {
    return [name, JSON.parse(decodeURIComponent(state))];
  } catch {
    return [name, undefined];
  }
}

/** Browsers refuse more than a few changes of the address a second. */
const PAUSE_MS = 150;

let timer = 0;

/** @param {string} screen @param {object} state */
export function writeAddress(screen, state) {
  const hash = `#${screen}?${encodeURIComponent(JSON.stringify(state))}`;
  document.querySelector(`nav a[data-screen="${screen}"]`)?.setAttribute("href", hash);
  clearTimeout(timer);
  timer = setTimeout(() => document.body.dataset.screen === screen && history.replaceState(null, "", hash), PAUSE_MS);
}
