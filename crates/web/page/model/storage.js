// The browser's storage, which may be full or switched off.

/** Other copies of the site may share this host. */
export const PREFIX = `theorycraft ${location.pathname.replace(/index\.html$/, "")} `;

/** @typedef {"localStorage" | "sessionStorage"} Store The first outlasts the visit, and the second is this tab's own. */

/** @param {Store} store @param {string} name @returns {unknown} */
export function load(store, name) {
  try {
    return JSON.parse(window[store].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Whether it could be stored. @param {Store} store @param {string} name @param {unknown} value */
export function save(store, name, value) {
  try {
    window[store].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function clearStorage() {
  for (const store of [localStorage, sessionStorage]) {
    for (const name of Object.keys(store)) if (name.startsWith(PREFIX)) store.removeItem(name);
  }
}
