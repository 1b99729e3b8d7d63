// A chart of the odds as one or two figures vary.

import { ask, Latest, mistakeOf } from "../api.js";
import { button, chart, fill, foldout, h, percent, table } from "../dom.js";
import { figuresOf } from "./figures.js";
import { asScenario } from "./keys.js";
import { openRules } from "./notes.js";
import { condition } from "./readings.js";
import { Tool } from "./tool.js";

/** @import { BattleGameForm, BattleSweepAnswer as Sweep } from "../../types/questions.js" */
/** @import { Varied } from "./figures.js" */
/** @import { Subject } from "./tool.js" */

/** A heat map has hundreds of points, so each gets few battles. */
const RUNS_IN_A_MAP = 200;

const AXES = [
  { figure: "first", values: "first_values" },
  { figure: "second", values: "second_values" },
];

/** A range around what a figure is now. @param {number} now */
function usualRange(now) {
  return now > 0 && now < 1 ? "0..1:0.05" : `${Math.ceil(now / 2)}..${Math.ceil(now * 1.5) + 2}`;
}

/** The server's words for a bad range quote a figure's path, which the player did not type. @param {unknown} thrown @returns {never} */
function explainRange(thrown) {
  const { code, path } = mistakeOf(thrown);
  if (path?.[0] !== "vary" || !["invalid", "ambiguous", "out_of_range"].includes(code ?? "")) throw thrown;
  const hint = "Write a rising range such as 10..90, one with a step such as 10..90:5, or a list such as 8,10,12.";
  throw { code, message: "These values cannot be used.", hint };
}

/** @param {Sweep} sweep @param {string[]} labels Of its axes. @param {BattleGameForm | undefined} game */
function sweepView({ points, readings, plot }, labels, game) {
  const usualWin = new Map(points.map((point) => [String(point.at), point.win.p]));
  /** @param {Sweep["readings"][number]} reading */
  const effect = (reading) => Math.abs(reading.win.p - (usualWin.get(String(reading.at)) ?? 0));
  const largest = new Map(readings.toSorted((a, b) => effect(a) - effect(b)).map((it) => [it.switch, it]));
  const doubts = [...largest.values()].map(
    ({ switch: lines, at, win }) =>
      `If ${condition(lines, game)}, the chance moves most at ${at.join(" and ")}:
      from ${percent(usualWin.get(String(at)) ?? 0)} to ${percent(win.p)}.`,
  );
  const rows = points.map(({ at, win, lowest_win: lowest, highest_win: highest, why }) => [
    ...at.map(String),
    percent(win.p),
    lowest < highest ? `${percent(lowest)} to ${percent(highest)}` : "",
    why ?? "",
  ]);
  const heading = [...labels, "Win", doubts[0] ? "Under other rules" : "", points.some((it) => it.why) ? "Why" : ""];
  return [
    plot && chart("The attacker's chance of winning", plot),
    openRules(doubts),
    foldout("Show the chart's figures", h("div", "points", table(heading, rows, `${"r".repeat(labels.length + 2)}l`))),
  ];
}

/** @param {Subject} subject */
export function sweepTool(subject) {
  const tool = new Tool(subject);
  const { entries } = tool;
  const axes = h("div", "stack");
  const listing = new Latest();
  /** @type {Varied[]} */
  let known = [];
  /** @param {string} key */
  const chosen = (key) => known.find((figure) => figure.path === entries[key]);

  const draw = () =>
    tool.task.run(async (options) => {
      const varied = AXES.flatMap((axis) => {
        const figure = chosen(axis.figure);
        return figure ? [{ ...figure, values: entries[axis.values] ?? usualRange(figure.now) }] : [];
      });
      const vary = varied.map(({ path, values }) => `${path}=${values}`);
      const runs = vary.length > 1 ? RUNS_IN_A_MAP : null;
      const sweep = await ask("battle/sweep", { ...subject.keys(), vary, runs, plot: true }, options).catch(
        explainRange,
      );
      const labels = varied.map(({ label }) => label);
      return [...sweepView(sweep, labels, subject.game()), ...tool.warnings(sweep)];
    });

  /** @param {AbortSignal} signal */
  async function listFigures(signal) {
    const { scenario: given } = subject.keys();
    const { units } = await ask("battle/units", { scenario: given }, { signal });
    const scenario = asScenario((await ask("battle/read", { scenario: given }, { signal })).keys);
    const game = subject.game();
    known = scenario && game ? figuresOf(scenario, game, units) : [];
    entries.first = (chosen("first") ?? known[0])?.path;
    entries.second = chosen("second")?.path;
    /** @type {[string, string][]} */
    const choices = known.map(({ path, label }) => [path, label]);
    const values = /** @type {const} */ ({ kind: "text", usual: "Such as 10..90" });
    fill(
      axes,
      tool.fields({
        first: { label: "Figure to vary", choices, isWide: true },
        first_values: { label: "Its values", ...values },
      }),
      tool.fields({
        second: { label: "A second figure", choices, usual: "None", isWide: true },
        second_values: { label: "The second's values", ...values },
      }),
    );
  }

  const start = h("div", "row", button("Draw the chart", draw));
  const panel = foldout("What if a figure were different?", axes, start, tool.task.element);
  // A mistake in the scenario is already shown beside its field.
  const refresh = () => panel.open && listing.run(listFigures, () => {});
  panel.ontoggle = refresh;
  fill(tool.element, panel);
  return {
    element: tool.element,
    reset() {
      tool.reset();
      refresh();
    },
  };
}
