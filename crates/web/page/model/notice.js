// One line above the screen, which says what has just happened or why it could not.

import { mistakeOf } from "../api.js";
import { changed } from "./changes.js";
import { stepsTaken } from "./entered.js";

/** @import { Mistake } from "../api.js" */
/** @typedef {{text: string, offersUndo?: boolean, link?: string} | {mistake: Mistake}} Notice */

/** @type {Notice | undefined} */
let notice;
let stepsThen = 0;

/** An offer to undo holds only until the next step, which is what Undo would then take back. */
export function currentNotice() {
  return notice && "offersUndo" in notice && stepsTaken !== stepsThen ? undefined : notice;
}

/** @param {Notice | undefined} next */
export function tell(next) {
  notice = next;
  stepsThen = stepsTaken;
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
