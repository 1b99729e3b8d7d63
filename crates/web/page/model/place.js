// Which screen shows. Each change of screen or of tab is a step for the browser's Back button, and changes nothing that was entered.

import { hashOf } from "./address.js";
import { changed } from "./changes.js";
import { Entry } from "./entered.js";
import { tell } from "./notice.js";

/** @import { Place } from "./address.js" */

/** The last `screen`, and the last of each screen's `tabs`. */
export const visited = new Entry("visited");

/** There is none until the address has been read. @type {Place | undefined} */
export let place;

/** Shows a place that the address already has. @param {Place} next */
export function arriveAt(next) {
  place = next;
  visited.at("tabs", next.screen).amend(next.tab);
  if (next.screen !== "replay") visited.at("screen").amend(next.screen);
  changed();
}

/** @param {string} screen @param {string} tab */
export function goTo(screen, tab = "") {
  if (place?.screen === screen && place.tab === tab) return;
  if (place?.screen !== screen) scrollTo(0, 0);
  history.pushState({ isOwn: true, hasBack: true }, "", hashOf({ screen, tab }));
  tell(undefined);
  arriveAt({ screen, tab });
}
