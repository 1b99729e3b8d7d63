// What a player has chosen in atc, the game that they are in, and their scores.

import { question, useAnswer } from "../model/answers.js";
import { Entry, isTable } from "../model/entered.js";
import { goTo } from "../model/place.js";
import { field } from "../ui/field.js";

/** @import { AtcReplay, KeyboardLayout, NamedField } from "../../types/questions.js" */
/** @import { FileName } from "../model/files.js" */
/**
 * @typedef {object} State
 * @property {string} [field] A built-in one's name, or `OWN`.
 * @property {NamedField} [own] The field that the player opened.
 * @property {number | string} [seed]
 * @property {number | string} [planes] For the autopilot.
 * @property {KeyboardLayout} [layout]
 * @property {FileName} [replay] It is shown in place of the autopilot.
 */
/**
 * @typedef {object} Game
 * @property {string | NamedField} field
 * @property {number | string} seed
 * @property {KeyboardLayout} [layout]
 * @property {string} [start] The keys of the lost game that it goes on from.
 * @property {string} keys
 * @property {boolean} isPractice It has a coach and can be paused, so it is not scored.
 * @property {boolean} [isRecorded] Its score has been entered.
 */

export const OWN = "own";
export const LISTS = question("atc/fields", {});

/** @type {Entry<State>} */
export const state = new Entry("atc");

/** A part of its own, so that Undo takes back no move. @type {Entry<Game | undefined>} */
export const game = new Entry("atc/game");

/** The field as a request names it. @param {string} usual */
export function chosenField(usual) {
  const { own, field: name = usual } = state.value ?? {};
  return name === OWN && own ? own : name;
}

/** @param {string} usual */
export function useFieldMenu(usual) {
  const { own, field: name = usual } = state.value ?? {};
  const { answer } = useAnswer(LISTS);
  /** @type {[string, string][]} */
  const owns = isTable(own) ? [[OWN, own.name]] : [];
  const choices = [...(answer?.fields ?? []), ...owns];
  return field(state.at("field"), { label: "Field", choices, value: name, path: name === OWN ? undefined : ["field"] });
}

/** @param {AtcReplay} replay @param {string} start */
export function playOn({ name, field: text, seed }, start) {
  game.amend({ field: { name, text }, seed, layout: state.value?.layout, start, keys: "", isPractice: true });
  goTo("atc", "play");
}
