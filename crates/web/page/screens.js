// The screens, and how an address leads to one and follows it.

import { atc } from "./atc/screen.js";
import { battle } from "./battle/screen.js";
import { campaign } from "./campaign/screen.js";
import { hashOf, pack, readHash, unpack } from "./model/address.js";
import { isSame, isTable } from "./model/entered.js";
import { tell } from "./model/notice.js";
import { arriveAt, place, visited } from "./model/place.js";
import { advice } from "./openttd/advice.js";
import { calculators } from "./openttd/calculators.js";
import { replay } from "./replay/screen.js";

/** @import { Place } from "./model/address.js" */
/** @import { Entry, Keys } from "./model/entered.js" */
/** @import { Child } from "./ui/dom.js" */
/**
 * @typedef {object} Screen
 * @property {string} label
 * @property {(props: {tab: string}) => Child} View
 * @property {(tab: string) => Entry} state The part that it shows.
 * @property {(tab: string) => string} [tab] The tab that it shows in place of one that it does not have.
 * @property {(tab: string) => unknown} [shared] What a link hands on. A file is never in one.
 * @property {(linked: Keys, tab: string) => {tab: string, state: unknown}} [receive] What a link of any release makes of its part.
 */

/** @type {Record<string, Screen>} */
export const SCREENS = { battle, campaign, save: advice, calculators, atc, replay };

/** Browsers refuse more than a few changes of the address a second. */
const PAUSE_MS = 150;

/** Some browsers take no more. */
const LONGEST_LINK = 60_000;

const DAMAGED = { message: "This link is damaged.", hint: "It may have been cut short. Ask for it again." };

/** A screen, on the tab that it last showed. @param {string} screen @returns {Place} */
export function lastPlaceOn(screen) {
  const tab = String(visited.at("tabs", screen).value ?? "");
  return { screen, tab: SCREENS[screen].tab?.(tab) ?? tab };
}

/** @param {Screen} screen @param {string} packed @param {string} givenTab @returns {Promise<string>} The tab to show. */
async function follow(screen, packed, givenTab) {
  const linked = await unpack(packed).catch(() => undefined);
  if (!isTable(linked) || !screen.receive) {
    tell({ mistake: DAMAGED });
    return givenTab;
  }
  const { tab, state } = screen.receive(linked, givenTab);
  const part = screen.state(tab);
  // An address that this tab wrote itself is never newer than what it has stored.
  if (part.value !== undefined && (history.state?.isOwn || isSame(screen.shared?.(tab), linked))) return tab;
  const hadWork = part.value !== undefined && screen !== replay;
  part.set(state);
  if (hadWork) tell({ text: "The link has replaced what you had on this screen.", offersUndo: true });
  return tab;
}

export async function readAddress() {
  const { hash } = location;
  const { screen: named, tab: givenTab, packed } = readHash(hash);
  const name = [named, String(visited.at("screen").value)].find((it) => Object.hasOwn(SCREENS, it)) ?? "battle";
  const screen = SCREENS[name];
  tell(undefined);
  let tab = givenTab || history.state?.isOwn ? givenTab : lastPlaceOn(name).tab;
  if (packed && name === named) tab = await follow(screen, packed, givenTab);
  if (hash !== location.hash) return;
  history.replaceState({ ...history.state, isOwn: true }, "");
  arriveAt({ screen: name, tab: screen.tab?.(tab) ?? tab });
}

/** The address of a place with what is entered there, unless that is too much for one. @param {Place} at */
export async function linkTo(at) {
  const state = SCREENS[at.screen].shared?.(at.tab);
  const hash = hashOf(at) + (state === undefined ? "" : `?${await pack(state)}`);
  return hash.length > LONGEST_LINK ? undefined : new URL(hash, location.href).href;
}

let isWaiting = false;

/** Keeps the address up to date, so that a bookmark has what the screen has. */
export function writeAddress() {
  if (isWaiting) return;
  isWaiting = true;
  setTimeout(async () => {
    isWaiting = false;
    const at = place;
    const before = location.href;
    const link = at && ((await linkTo(at)) ?? hashOf(at));
    const isStill = at === place && location.href === before && history.state?.isOwn;
    if (isStill && link !== before) history.replaceState(history.state, "", link);
  }, PAUSE_MS);
}
