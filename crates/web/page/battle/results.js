// Where the odds are shown, or the reason that there are none.

import { question, useAnswer } from "../model/answers.js";
import { button, h } from "../ui/dom.js";
import { inLabels, sentences, showMistake } from "../ui/form.js";
import { counted } from "../ui/words.js";
import { progressOf } from "../ui/working.js";
import { useEffect, useRef, useState } from "../vendor/preact.js";
import { addGuess } from "./editor.js";
import { chancesView, lossesView, verdict } from "./odds.js";
import { atEntry, battleKeys, notOwned, owned } from "./state.js";

/** @import { BattleGameForm } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */
/** @import { Subject } from "./screen.js" */
/** @import { Battle } from "./state.js" */
/** @typedef {ReturnType<typeof useOdds>} LiveOdds */

/** A first answer comes within these seconds, and a closer one when the player has rested from typing. */
const AT_ONCE = 0.025;
const REST_MS = 250;

/** Enough for a slow phone to fight as many of an ordinary battle as a fast computer does, and so show the same figures. */
const CLOSELY = 10;

/** The share of the chances that must be in view for the verdict to need no copy. */
const IN_VIEW = 0.5;

const TAKEN_AS_EMPTY =
  "What was not seen is taken as empty, and its research as level 0. The real odds may be far worse.";

/** The engine's advice is for a file, and a form needs its own. @param {Mistake} mistake @returns {Mistake} */
function adviceForAForm(mistake) {
  const drives = mistake.hint?.match(/`\w+_drive`/g);
  if (drives) return { ...mistake, hint: `Fill in ${drives.join(", ")} under “Holds and drives”.` };
  if (mistake.code === "no_units") return { ...mistake, hint: "Give at least one ship a count above 0." };
  return mistake;
}

/** @param {Mistake} mistake @returns {Mistake} */
function gapsInAForm(mistake) {
  const ofAttacker = "Fill in all three levels.";
  const ofDefender = "Send more probes, fill in the fields marked “Not seen”, or add a guess.";
  return mistake.code === "unseen"
    ? { ...mistake, hint: mistake.path?.[1] === "attacker" ? ofAttacker : ofDefender }
    : mistake;
}

/** @param {Battle} battle */
export function useOdds(battle) {
  const keys = { ...battleKeys(battle), plot: true };
  const quick = useAnswer(question("battle/odds", { ...keys, seconds: AT_ONCE }));
  const close = useAnswer(quick.answer && question("battle/odds", { ...keys, seconds: CLOSELY }), { delay: REST_MS });
  const asked = quick.answer ? close : quick;
  const answer = close.answer ?? quick.answer;
  const isForm = typeof battle.scenario !== "string";
  /** @param {Mistake} remark */
  const forEntries = (remark) => (isForm ? atEntry(battle, adviceForAForm(remark)) : remark);
  // A count that Send stands in for is no part of the odds, so it is read by itself.
  const have = useAnswer(battle.sent && question("battle/units", { scenario: owned(battle) }));
  const inOwned = have.mistake?.path?.at(-1) === "count" ? have.mistake : undefined;
  const mistake = inOwned ?? (asked.mistake && forEntries(isForm ? gapsInAForm(asked.mistake) : asked.mistake));
  const shown = mistake || quick.isCancelled ? undefined : (answer ?? quick.latest);
  const warnings = shown && [...shown.warnings.map(forEntries), ...notOwned(battle)];
  return { asked, mistake, shown, isStale: Boolean(shown) && !answer, warnings };
}

/** @param {Subject} subject @param {Mistake} mistake */
function withoutOdds({ state }, mistake) {
  const isForm = typeof state.value.scenario !== "string";
  const isGap = mistake.code === "unseen";
  const actions = isGap
    ? [
        isForm && mistake.path?.[1] === "defender" && button("Guess what is there", () => addGuess(state)),
        button("Take it as empty", () => state.at("unseen_as_empty").set(true)),
      ]
    : Boolean(mistake.path?.length) && button("Show me where", showMistake);
  return [
    h("h2", "verdict", "There are no odds yet"),
    h(
      "p",
      {},
      isForm ? sentences(inLabels(mistake)) : (mistake.line ? `Line ${mistake.line}: ` : "") + sentences(mistake),
    ),
    h("div", "row", actions),
  ];
}

/** @param {Subject & {odds: LiveOdds}} props */
export function Chances(props) {
  const { state, game } = props;
  const { asked, mistake, shown, isStale } = props.odds;
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const [isInView, setInView] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => setInView(seen.at(-1)?.isIntersecting ?? true), {
      threshold: IN_VIEW,
    });
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, []);

  const unseen = state.at("unseen_as_empty");
  const caveat = [
    h("p", "doubt", TAKEN_AS_EMPTY),
    h(
      "div",
      "row",
      button("Stop taking it as empty", () => unseen.set(undefined)),
    ),
  ];
  const summary = mistake
    ? "There are no odds yet"
    : shown && verdict(shown) + (unseen.value ? ", if what was not seen is empty" : "");
  const stale = isStale ? "stale" : "";
  /** The verdict follows whoever has scrolled away from it. */
  const glance = h(
    "button",
    {
      type: "button",
      className: `glance ${stale}`,
      tabIndex: -1,
      onClick: () => card.current?.scrollIntoView({ block: "center" }),
    },
    summary,
  );
  return h(
    "section",
    { className: "card odds chances", ref: card, "aria-busy": asked.isWorking },
    h("div", `stack ${stale}`, mistake ? withoutOdds(props, mistake) : shown && chancesView(shown, game)),
    Boolean(shown && unseen.value) && h("div", "stack unseen", caveat),
    h("div", "closer", progressOf(asked) || (shown && h("p", "faint", `From ${counted(shown.runs, "battle")}.`))),
    h("p", { className: "spoken", role: "status" }, !asked.isWorking && summary),
    !isInView && summary && glance,
  );
}

/** @param {LiveOdds} odds @param {BattleGameForm} game */
export function lossesCard({ shown, isStale }, game) {
  return shown && h("section", `card odds ${isStale ? "stale" : ""}`, lossesView(shown, game));
}
