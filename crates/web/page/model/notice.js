// One line above the screen, which says what has just happened or why it could not.

import { mistakeOf } from "../api.js";
import { changed } from "./changes.js";

/** @import { Mistake } from "../api.js" */
/** @typedef {{text: string, offersUndo?: boolean, link?: string} | {mistake: Mistake}} Notice */

/** @type {Notice | undefined} */
export let notice;

/** @param {Notice | undefined} next */
export function tell(next) {
  notice = next;
  changed();
}

/** Does something that can fail, and then says why. @param {() => unknown} action */
export async function attempt(action) {
  tell(undefined);
  try {
    await action();
  } catch (thrown) {
    tell({ mistake: mistakeOf(thrown) });
  }
}
