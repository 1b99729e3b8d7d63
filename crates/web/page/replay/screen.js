// One battle's replay. It is a screen of its own, so that Back leaves it and a link can lead to it.

import { FACTS } from "../battle/facts.js";
import { reportNotes } from "../battle/readings.js";
import { question, useAnswer } from "../model/answers.js";
import { Entry } from "../model/entered.js";
import { keepFile } from "../model/files.js";
import { attempt } from "../model/notice.js";
import { goTo, visited } from "../model/place.js";
import { button, download, focusNext, h } from "../ui/dom.js";
import { remark, sentences } from "../ui/form.js";
import { progressOf } from "../ui/working.js";
import { useEffect } from "../vendor/preact.js";
import { Player } from "./player.js";
import { standalone } from "./standalone.js";

/** @import { ReportedBattle, ReportedBattleAnswer } from "../../types/questions.js" */
/** @import { Request } from "../api.js" */
/** @import { Question } from "../model/answers.js" */
/** @import { FileName } from "../model/files.js" */
/** @typedef {{fight?: Request<"battle/fight">, campaign?: Request<"battle/campaign">, file?: FileName}} Source */

/** @type {Entry<Source>} */
const source = new Entry("replay");

/** Finds the button that opened the replay, in its screen as that is drawn anew. @type {() => Element | undefined} */
let opener = () => undefined;

/** @param {Source} next */
function watch(next) {
  const pressed = document.activeElement;
  const itsLike = () =>
    [...document.querySelectorAll("main button")].filter((it) => it.textContent === pressed?.textContent);
  const index = pressed ? itsLike().indexOf(pressed) : -1;
  opener = () => itsLike()[index];
  source.amend(next);
  goTo("replay");
}

/** @param {Request<"battle/fight">} fight */
export const openFight = (fight) => watch({ fight });

/** @param {Request<"battle/campaign">} campaign */
export const openCampaignBattle = (campaign) => watch({ campaign });

/** @param {File} file */
export const openReport = async (file) => watch({ file: await keepFile(file) });

/** @param {Source} source */
function reportOf({ fight, campaign, file }) {
  if (campaign) return /** @type {Question<ReportedBattleAnswer>} */ (question("battle/campaign", campaign));
  return fight ? question("battle/fight", fight) : file && question("battle/replay", {}, { file });
}

/** A report as its file has it, without what an answer adds. @param {ReportedBattle & Partial<ReportedBattleAnswer>} answer */
function stored(answer) {
  const { round_name, shields, warnings, ...report } = answer;
  // A file whose readings were not tried has no such key.
  return JSON.stringify({ ...report, readings: report.readings ?? undefined });
}

function close() {
  const screen = String(visited.at("screen").value ?? "battle");
  if (history.state?.hasBack) history.back();
  else goTo(screen, String(visited.at("tabs", screen).value ?? ""));
}

function View() {
  const asked = reportOf(source.value ?? {});
  const outcome = useAnswer(asked);
  const facts = useAnswer(FACTS);
  useEffect(() => () => focusNext(opener), []);
  const report = outcome.answer;
  const leave = button("Close", close);
  if (!report) {
    const mistake = asked ? outcome.mistake : { message: "There is no battle to replay." };
    return h(
      "section",
      "card",
      mistake && remark({ ...mistake, line: null }),
      progressOf(outcome),
      h("div", "row", leave),
    );
  }
  const notes = source.value.campaign
    ? []
    : [...reportNotes(report, facts.answer?.gameOf(report.rules)), ...report.warnings.map(sentences)];
  const actions = [
    button("Save as a page", () => attempt(async () => download("replay.html", await standalone(report, notes)))),
    button("Save the report", () => download("report.json", stored(report))),
    leave,
  ];
  return h(Player, { report, notes, actions, key: asked?.key });
}

/** @type {import("../screens.js").Screen} */
export const replay = {
  label: "Replay",
  View,
  state: () => source,
  // A link to one battle of a campaign would hold every player's secrets.
  shared: () => (source.value?.fight ? source.value : undefined),
  receive: ({ fight }) => ({ tab: "", state: { fight } }),
};
