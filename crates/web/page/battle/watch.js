// The choice of one battle to replay.

import { ask } from "../api.js";
import { button, fill, foldout, h, title } from "../dom.js";
import { sentences } from "../form.js";
import { openReplay } from "../replay/dialog.js";
import { reportNotes } from "./readings.js";
import { Tool } from "./tool.js";

/** @import { BattlePick } from "../../types/questions.js" */
/** @import { Subject } from "./tool.js" */

/** @type {BattlePick[]} */
const PICKS = ["typical", "best", "worst"];

/** @param {Subject} subject */
export function watchTool(subject) {
  const tool = new Tool(subject);
  /** @param {{pick: BattlePick} | {trial: string}} which */
  const watch = (which) =>
    tool.task.run(async (options) => {
      const report = await ask("battle/fight", { ...subject.keys(), guess: subject.guess(), ...which }, options);
      openReplay(report, [
        ...reportNotes(report, subject.game()),
        ...report.warnings.map((warning) => sentences(subject.form.inLabels(warning))),
      ]);
      return [];
    });
  const picks = PICKS.map((pick) => button(title(pick), () => watch({ pick })));
  const trial = tool.form.field(tool.entries, "trial", { label: "Battle number", usual: "0" });
  const start = button("Watch", () => watch({ trial: String(tool.entries.trial ?? 0) }));
  fill(
    tool.element,
    h("div", "row spread", h("h2", {}, "Watch a battle"), h("div", "row", picks)),
    foldout("Choose a battle by its number", h("div", "row", trial, start)),
    tool.task.element,
  );
  return tool;
}
