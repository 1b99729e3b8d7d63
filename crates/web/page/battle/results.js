// Where the odds are shown, or the reason that there are none.

import { button, fill, h } from "../dom.js";
import { sentences } from "../form.js";
import { chancesView, lossesView, verdict } from "./odds.js";

/** @import { BattleGameForm, BattleOddsAnswer } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */

/** The share of the chances that must be in view for the verdict to need no copy. */
const IN_VIEW = 0.7;

const TAKEN_AS_EMPTY =
  "What was not seen is taken as empty, and its research as level 0. The real odds may be far worse.";

export class Results {
  #body = h("div", "stack");
  /** It stays in place while closer odds come in, so that its button keeps the focus. */
  #caveat = h("div", { className: "stack unseen", hidden: true });
  chances = h("section", "card odds", this.#body, this.#caveat);
  losses = h("section", "card odds");
  /** The verdict, which follows whoever has scrolled away from it. */
  glance = h("p", { className: "glance", role: "status" });

  /** @param {(isEmpty: boolean) => void} takeUnseen Sets whether what was not seen counts as empty. */
  constructor(takeUnseen) {
    this.takeUnseen = takeUnseen;
    const undo = button("Stop taking it as empty", () => takeUnseen(false));
    fill(this.#caveat, h("p", "doubt", TAKEN_AS_EMPTY), h("div", "row", undo));
    /** @type {IntersectionObserverCallback} */
    const follow = (seen) => {
      this.glance.hidden = seen.at(-1)?.isIntersecting ?? false;
    };
    new IntersectionObserver(follow, { threshold: IN_VIEW }).observe(this.chances);
  }

  /** Whether a closer answer is on its way, which a screen reader should wait for. @param {boolean} isBusy */
  setBusy(isBusy) {
    this.chances.ariaBusy = String(isBusy);
  }

  /** @param {boolean} isStale */
  dim(isStale) {
    for (const card of [this.chances, this.losses]) card.classList.toggle("stale", isStale);
  }

  /** @param {BattleOddsAnswer} odds @param {BattleGameForm | undefined} game @param {boolean} isUnseenEmpty */
  show(odds, game, isUnseenEmpty) {
    this.dim(false);
    this.glance.textContent = verdict(odds) + (isUnseenEmpty ? ", if what was not seen is empty" : "");
    this.#caveat.hidden = !isUnseenEmpty;
    fill(this.#body, chancesView(odds, game));
    fill(this.losses, lossesView(odds, game));
  }

  showMistake() {
    this.dim(true);
    this.glance.textContent = "There are no odds until the mistake is corrected";
  }

  /** @param {Mistake} mistake @param {(() => void) | undefined} addGuess */
  showUnseen(mistake, addGuess) {
    const takeAsEmpty = button("Take it as empty", () => this.takeUnseen(true));
    this.dim(false);
    this.glance.textContent = "There are no odds until the gaps are filled";
    this.#caveat.hidden = true;
    fill(
      this.#body,
      h("h2", "verdict", "There are no odds yet"),
      h("p", {}, sentences(mistake)),
      h("div", "row", addGuess && button("Guess what is there", addGuess), takeAsEmpty),
    );
    fill(this.losses);
  }
}
