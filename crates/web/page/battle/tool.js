// What the questions beside the odds have in common.

import { h } from "../dom.js";
import { Form, remark } from "../form.js";
import { Task } from "../task.js";

/** @import { BattleGameForm, Remark } from "../../types/questions.js" */
/** @import { Entry, Look } from "../field.js" */
/** @import { Scenario } from "./keys.js" */
/**
 * The battle that is entered.
 * @typedef {object} Subject
 * @property {() => {scenario: Scenario | string, seed: number, unseen_as_empty: boolean}} keys
 * @property {() => BattleGameForm | undefined} game
 * @property {() => string | undefined} guess The one that the odds show.
 * @property {Form} form
 * @property {AbortSignal} left
 */

/** A panel that asks one more question about the battle. */
export class Tool {
  element = h("section", "card");
  /** What its fields hold. @type {Record<string, Entry>} */
  entries = {};

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
    this.form = new Form(this.element, subject.form);
    this.task = new Task(subject.left, this.form);
  }

  /** Forgets its answer, because the battle has changed. */
  reset() {
    this.task.reset();
  }

  /** @param {Record<string, Look>} looks */
  fields(looks) {
    const inputs = Object.entries(looks).map(([key, look]) => this.form.field(this.entries, key, look));
    return h("div", "fields roomy", inputs);
  }

  /** @param {{warnings: Remark[]}} answer */
  warnings({ warnings }) {
    return warnings.map((warning) => remark(this.subject.form.inLabels(warning), "doubt"));
  }
}
