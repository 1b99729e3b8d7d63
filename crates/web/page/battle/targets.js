// Many espionage reports, ranked, each with the fleet to send.

import { ask, mistakeOf } from "../api.js";
import { button, clock, figure, fill, foldout, h, percent, short, unitName } from "../dom.js";
import { remark, sentences } from "../form.js";
import { isTable } from "./keys.js";
import { isOgame } from "./ogame.js";
import { NO_FUEL } from "./raid.js";
import { Tool } from "./tool.js";

/** @import { BattleImportAnswer, BattleTargetsRequest, PlannedFleet, RankedTarget, TargetRankingAnswer as Ranking } from "../../types/questions.js" */
/** @import { AsTyped, Mistake } from "../api.js" */
/** @import { Look } from "../field.js" */
/** @import { Scenario } from "./keys.js" */
/** @import { Subject } from "./tool.js" */

/** @type {Look} */
const REPORTS = { label: "Espionage reports, one after another", kind: "area", rows: 4 };

/** @type {Record<"goal" | "win", Look>} */
const AIMS = {
  goal: {
    label: "Rank by",
    usual: "Profit an hour, if it is known",
    choices: ["profit", "profit_an_hour"],
    isWide: true,
  },
  win: { label: "Least chance to win", usual: "95%" },
};

const METHOD =
  "The profit is plunder and debris, less losses and any fuel. Each target is planned with all your ships.";

/** A report's first line has its coordinates, or opens its JSON. Other conflicts point at a unit that is listed twice. */
const REPORT_START = /\d+:\d+:\d+|^\s*\{/;

/** Whether an import failed because a second report starts at the mistake's line. @param {Mistake} mistake @param {string} text */
export function hasManyReports({ code, line }, text) {
  return code === "conflict" && Number(line) > 1 && REPORT_START.test(text.split("\n")[Number(line) - 1] ?? "");
}

/** The text of one report. Only the server knows where each one ends. @param {string} reports @param {number} number From 1. @returns {Promise<string>} */
async function nthReport(reports, number) {
  const mistake = await ask("battle/import", { text: reports, side: "defender" }).then(() => undefined, mistakeOf);
  const lines = reports.split("\n");
  const end = mistake && hasManyReports(mistake, reports) ? Number(mistake.line) - 1 : lines.length;
  return number === 1 ? lines.slice(0, end).join("\n") : nthReport(lines.slice(end).join("\n"), number - 1);
}

/** The player's fleet and server, without what the last report said. @param {Scenario | string} scenario */
function withoutDefender(scenario) {
  if (typeof scenario === "string") return scenario;
  const { defender, guesses: _, settings, ...own } = scenario;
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
    h("p", {}, `Send ${ships.join(", ")}.`),
    h("p", "faint", working.join(" ")),
  ];
}

export class TargetsTool extends Tool {
  /** The fleet and the server that the ranking is for. */
  #ranked = "";
  #box = this.form.field(this.entries, "reports", REPORTS);
  #start = button("Rank them", () => this.#rank(), "primary");
  #foldout = foldout(
    "Which of many planets should I raid?",
    this.#box,
    this.fields(AIMS),
    h("div", "row", this.#start),
    this.task.element,
  );

  /** @param {Subject} subject @param {(imported: BattleImportAnswer) => unknown} imported Takes the battle against one target. */
  constructor(subject, imported) {
    super(subject);
    this.imported = imported;
    this.#box.onpaste = () => setTimeout(() => this.#rank());
    fill(this.element, this.#foldout);
  }

  /** The ranking outlasts a change of the defender, so that one target after another can be opened. */
  reset() {
    const game = this.subject.game();
    this.element.hidden = !game || !isOgame(game);
    if (JSON.stringify(this.#own()) !== this.#ranked) super.reset();
  }

  /** Ranks reports that were pasted or dropped elsewhere. @param {string} reports */
  take(reports) {
    this.entries.reports = reports;
    for (const area of this.#box.querySelectorAll("textarea")) area.value = reports;
    this.#foldout.open = true;
    this.#start.focus({ preventScroll: true });
    this.#rank();
    this.element.scrollIntoView();
  }

  #own() {
    return withoutDefender(this.subject.keys().scenario);
  }

  #rank() {
    const scenario = this.#own();
    const aims = /** @type {Partial<AsTyped<BattleTargetsRequest>>} */ (this.entries);
    const reports = String(this.entries.reports ?? "");
    this.#ranked = JSON.stringify(scenario);
    this.task.run(async (options) => {
      const { seed } = this.subject.keys();
      const ranking = await ask("battle/targets", { ...aims, reports, scenario, seed }, options);
      const views = ranking.targets.map((target, at) => this.#targetView(target, at + 1, reports));
      return [
        h("h2", {}, verdict(ranking)),
        h("div", "stack", views),
        ...ranking.warnings.map((it) =>
          it.path?.[0] === "reports" ? remark(it, "doubt") : remark(this.subject.form.inLabels(it), "doubt"),
        ),
        ranking.targets.some(({ fleet }) => fleet && !fleet.flight) && h("p", "faint", NO_FUEL),
        h("p", "faint", METHOD),
      ];
    });
  }

  /** @param {RankedTarget} target @param {number} rank @param {string} reports */
  #targetView(target, rank, reports) {
    const { is_enough: isEnough, fleet, why, assumptions } = target;
    const notice = h("div", "stack");
    const open = async () => {
      const text = await nthReport(reports, target.report);
      await this.imported(await ask("battle/import", { text, side: "defender", scenario: this.#own() }));
      scrollTo(0, 0);
    };
    const attempt = () => open().catch((thrown) => fill(notice, remark({ ...mistakeOf(thrown), line: null })));
    const heading = h("b", {}, isEnough ? `${rank}. ${label(target)}` : label(target));
    return h(
      "div",
      "stack target",
      h("div", "row spread", heading, button("Open this battle", attempt, "quiet")),
      fleet && (isEnough ? fleetView(fleet) : h("p", {}, `Your best fleet wins ${percent(fleet.win.p)} of the time.`)),
      why && h("p", "doubt", sentences(this.subject.form.inLabels({ message: why }))),
      assumptions.map((assumption) => h("p", "doubt", assumption)),
      notice,
    );
  }
}
