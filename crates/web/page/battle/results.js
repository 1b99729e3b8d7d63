// Where the odds are shown, or the reason that there are none.

import { button, fill, h } from "../dom.js";
import { sentences } from "../form.js";
import { chancesView, lossesView, verdict } from "./odds.js";

/** @import { BattleGameForm, BattleOddsAnswer } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */

/** The share of the chances that must be in view for the verdict to need no copy. */
const IN_VIEW = 0.7;

export class Results {
  chances = h("section", "card odds");
  losses = h("section", "card odds");
  /** The verdict, which follows whoever has scrolled away from it. */
  glance = h("p", { className: "glance", role: "status" });

  /** @param {(isEmpty: boolean) => void} takeUnseen Sets whether what was not seen counts as empty. */
  constructor(takeUnseen) {
    this.takeUnseen = takeUnseen;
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
    const caveat =
      isUnseenEmpty &&
      h(
        "div",
        "stack unseen",
        h(
          "p",
          "doubt",
          "What was not seen is taken as empty, and its research as level 0. The real odds may be far worse.",
        ),
        h(
          "div",
          "row",
          button("Stop taking it as empty", () => this.takeUnseen(false)),
        ),
      );
    this.dim(false);
    this.glance.textContent = verdict(odds) + (isUnseenEmpty ? ", if what was not seen is empty" : "");
    fill(this.chances, chancesView(odds, game), caveat);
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
    fill(
      this.chances,
      h("h2", "verdict", "There are no odds yet"),
      h("p", {}, sentences(mistake)),
      h("div", "row", addGuess && button("Guess what is there", addGuess), takeAsEmpty),
    );
    fill(this.losses);
  }
}
