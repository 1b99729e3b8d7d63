// The choice of one battle to replay.

import { openFight } from "../replay/screen.js";
import { Foldout } from "../ui/controls.js";
import { button, h } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { title } from "../ui/words.js";
import { battleKeys } from "./state.js";

/** @import { BattlePick } from "../../types/questions.js" */
/** @import { Subject } from "./screen.js" */

/** @type {BattlePick[]} */
const PICKS = ["typical", "best", "worst"];

/** @param {Subject & {guess: string | undefined}} props The guess is the one that the odds show. */
export function WatchTool({ state, guess }) {
  const trial = state.at("watch", "trial");
  /** @param {{pick: BattlePick} | {trial: string}} which */
  const watch = (which) => openFight({ ...battleKeys(state.value), guess, ...which });
  const picks = PICKS.map((pick) => button(title(pick), () => watch({ pick })));
  const start = button("Watch", () => watch({ trial: String(trial.value ?? 0) }));
  return h(
    "section",
    "card",
    h("div", "row spread", h("h2", {}, "Watch a battle"), h("div", "row", picks)),
    h(
      Foldout,
      { summary: "Choose a battle by its number", isWanted: trial.value !== undefined },
      h("div", "row", field(trial, { label: "Battle number", usual: "0" }), start),
    ),
  );
}
