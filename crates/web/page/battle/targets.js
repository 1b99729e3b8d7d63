// Many espionage reports, ranked, each with the fleet to send.

import { ask, mistakeOf } from "../api.js";
import { question, start, useAnswer } from "../model/answers.js";
import { isTable } from "../model/entered.js";
import { attempt, tell } from "../model/notice.js";
import { button, focusNext, h } from "../ui/dom.js";
import { field, fields } from "../ui/field.js";
import { inLabels, sentences } from "../ui/form.js";
import { clock, figure, percent, short, unitName } from "../ui/words.js";
import { exampleBattle, keysOf } from "./open.js";
import { NO_FUEL } from "./raid.js";
import { battleOf, owned, replaceBattle, withFleet } from "./state.js";
import { toolCard } from "./tool.js";

/** @import { PlannedFleet, RankedTarget, TargetRankingAnswer as Ranking } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */
/** @import { Look } from "../ui/field.js" */
/** @import { Scenario } from "./keys.js" */
/** @import { Subject } from "./screen.js" */

/** @type {Record<"goal" | "win", Look>} */
const AIMS = {
  goal: {
    label: "Rank by",
    usual: "Profit an hour, if it is known",
    choices: ["profit", "profit_an_hour"],
    isWide: true,
  },
  win: { label: "Least chance to win", usual: "95%", kind: "share" },
};

const METHOD =
  "The profit is plunder and debris, less losses and any fuel. Each target is planned with all your ships.";

/** A report's first line has its coordinates, or opens its JSON. Other conflicts point at a unit that is listed twice. */
const REPORT_START = /\d+:\d+:\d+|^\s*\{/;

/** Whether an import failed because a second report starts at the mistake's line. @param {Mistake} mistake @param {string} text */
export function hasManyReports({ code, line }, text) {
  return code === "conflict" && Number(line) > 1 && REPORT_START.test(text.split("\n")[Number(line) - 1] ?? "");
}

/** The text of one report. Only the engine knows where each one ends. @param {string} reports @param {number} number From 1. @returns {Promise<string>} */
async function nthReport(reports, number) {
  const mistake = await ask("battle/import", { text: reports, side: "defender" }).then(() => undefined, mistakeOf);
  const lines = reports.split("\n");
  const end = mistake && hasManyReports(mistake, reports) ? Number(mistake.line) - 1 : lines.length;
  return number === 1 ? lines.slice(0, end).join("\n") : nthReport(lines.slice(end).join("\n"), number - 1);
}

/** The player's fleet and server, without what the last report said. @param {Scenario | string} scenario */
function withoutDefender(scenario) {
  if (typeof scenario === "string") return scenario;
  const { defender, guesses, settings, ...own } = scenario;
  const kept = isTable(settings) ? { ...settings } : {};
  if (defender?.coordinates) delete kept.plunder;
  return Object.keys(kept).length > 0 ? { ...own, settings: kept } : own;
}

/** @param {RankedTarget} target */
function label({ name, report, coordinates }) {
  return (name || `Report ${report}`) + (coordinates ? ` [${coordinates}]` : "");
}

/** @param {Ranking} ranking */
function verdict({ targets: [best], goal, win }) {
  if (!best?.is_enough) return `No target can be beaten ${figure(100 * win)}% of the time.`;
  if (Number(best.fleet?.profit) <= 0) return "No target pays.";
  return `${label(best)} pays most${goal === "profit" ? "" : " for the time that it takes"}.`;
}

/** @param {PlannedFleet} fleet */
function fleetView({ units, win, profit, profit_an_hour: anHour, plunder, debris, loss, flight }) {
  const ships = units.filter(({ count }) => count > 0).map(({ name, count }) => `${figure(count)} × ${unitName(name)}`);
  const working = [
    `It wins ${percent(win.p)} of the time${loss > 0 ? `, and loses ships worth ${short(loss)}` : ""}.`,
    `The plunder is ${short(plunder ?? 0)}${debris ? `, and the debris is ${short(debris)}` : ""}.`,
    flight ? `The flight takes ${clock(flight.seconds)} each way, and ${short(flight.fuel)} deuterium.` : "",
  ];
  return [
    h("p", {}, `The profit is ${short(profit ?? 0)}${anHour === null ? "" : `, or ${short(anHour)} an hour`}.`),
    h(
      "p",
      {},
      `${Number(profit) > 0 ? "Send" : "This raid does not pay. To win it all the same, send"} ${ships.join(", ")}.`,
    ),
    h("p", "faint", working.join(" ")),
  ];
}

/** The ranking outlasts a change of the defender, so that one target after another can be opened. @param {Subject["state"]} state */
function rankingOf(state) {
  const { reports = "", ...aims } = state.at("targets").keys;
  const keys = {
    ...aims,
    reports: String(reports),
    scenario: withoutDefender(owned(state.value)),
    seed: state.value.seed,
  };
  return question("battle/targets", keys, { isSlow: true });
}

/** Ranks reports that were pasted or dropped elsewhere. @param {string} reports */
export async function rankReports(reports) {
  const state = battleOf("ogame");
  if (!state.value?.scenario) replaceBattle(state, await exampleBattle("ogame-raid"));
  state.at("targets", "reports").set(reports);
  start(rankingOf(state));
  focusNext(() => document.querySelector("button.rank"));
}

/** @param {Subject["state"]} state @param {RankedTarget} target */
async function openTarget(state, { report, fleet, is_enough: isEnough }) {
  const text = await nthReport(String(state.at("targets").keys.reports), report);
  const scenario = withoutDefender(owned(state.value));
  const imported = await ask("battle/import", { text, side: "defender", scenario });
  const battle = { scenario: await keysOf(imported.scenario), example: state.value.example };
  replaceBattle(state, fleet && isEnough ? withFleet(battle, "attacker", fleet.units) : battle);
  tell({ text: "The report has replaced the defender, and any guesses at it.", offersUndo: true });
  document.querySelector(".chances")?.scrollIntoView({ block: "center" });
}

/** @param {Subject["state"]} state @param {RankedTarget} target @param {number} rank */
function targetView(state, target, rank) {
  const { is_enough: isEnough, fleet, why, assumptions } = target;
  const heading = h("b", {}, isEnough ? `${rank}. ${label(target)}` : label(target));
  return h(
    "div",
    "stack target",
    h(
      "div",
      "heading",
      heading,
      button("Open this battle", () => attempt(() => openTarget(state, target)), "quiet"),
    ),
    fleet && (isEnough ? fleetView(fleet) : h("p", {}, `Your best fleet wins ${percent(fleet.win.p)} of the time.`)),
    why && h("p", "doubt", sentences(inLabels({ message: why }))),
    assumptions.map((assumption) => h("p", "doubt", assumption)),
  );
}

/** @param {Subject} subject */
export function TargetsTool({ state }) {
  const settings = state.at("targets");
  const outcome = useAnswer(rankingOf(state), { waits: true });
  const onPaste = () => start(rankingOf(state));
  const controls = [
    field(settings.at("reports"), { label: "Espionage reports, one after another", kind: "area", onPaste }),
    fields(settings, AIMS),
    h("div", "row", button("Rank them", outcome.start, "primary rank")),
  ];
  /** @param {Ranking} ranking */
  const view = (ranking) => [
    h("h2", {}, verdict(ranking)),
    h(
      "div",
      "stack",
      ranking.targets.map((target, at) => targetView(state, target, at + 1)),
    ),
    ranking.targets.some(({ fleet }) => fleet && !fleet.flight) && h("p", "faint", NO_FUEL),
    h("p", "faint", METHOD),
  ];
  return toolCard({ summary: "Which of many planets should I raid?", settings, outcome, controls, view });
}
