// A chart of the odds as one or two figures vary.

import { ask } from "../api.js";
import { question, useAnswer } from "../model/answers.js";
import { foldout } from "../ui/controls.js";
import { button, chart, h, table } from "../ui/dom.js";
import { field } from "../ui/field.js";
import { percent, short } from "../ui/words.js";
import { useState } from "../vendor/preact.js";
import { SIDES } from "./facts.js";
import { figuresOf } from "./figures.js";
import { asScenario } from "./keys.js";
import { openRules } from "./notes.js";
import { condition } from "./readings.js";
import { battleKeys } from "./state.js";
import { toolCard } from "./tool.js";

/** @import { BattleGameForm, BattleSweepAnswer as Sweep } from "../../types/questions.js" */
/** @import { Mistake, Options } from "../api.js" */
/** @import { Subject } from "./screen.js" */

/** A heat map has hundreds of points, so each gets few battles. */
const RUNS_IN_A_MAP = 200;

const AXES = [
  { key: "first", label: "Figure to vary", ofValues: "Its values" },
  { key: "second", label: "A second figure", ofValues: "The second's values", usual: "None" },
];

/** A range around what a figure is now. @param {number} now */
function usualRange(now) {
  return now > 0 && now < 1 ? "0..1:0.05" : `${Math.ceil(now / 2)}..${Math.ceil(now * 1.5) + 2}`;
}

/** The engine's words for a bad range quote a figure's path, which the player did not type. @param {Mistake | undefined} mistake */
function explainRange(mistake) {
  if (mistake?.path?.[0] !== "vary" || !["invalid", "ambiguous", "out_of_range"].includes(mistake.code ?? ""))
    return mistake;
  const hint = "Write a rising range such as 10..90, one with a step such as 10..90:5, or a list such as 8,10,12.";
  return { code: mistake.code, message: "These values cannot be used.", hint };
}

/** @param {Sweep} sweep @param {string[]} labels Of its axes. @param {BattleGameForm | undefined} game */
function sweepView({ axes, points, readings, plot }, labels, game) {
  /** @param {number[]} at */
  const named = (at) => at.map((value, axis) => axes[axis].names?.[value] ?? String(value));
  const priced = SIDES.filter((side) => new Set(points.map((point) => point[`${side}_cost`])).size > 1);
  const usualWin = new Map(points.map((point) => [String(point.at), point.win.p]));
  /** @param {Sweep["readings"][number]} reading */
  const effect = (reading) => Math.abs(reading.win.p - (usualWin.get(String(reading.at)) ?? 0));
  const largest = new Map(readings.toSorted((a, b) => effect(a) - effect(b)).map((it) => [it.switch, it]));
  const doubts = [...largest.values()].map(
    ({ switch: lines, at, win }) =>
      `If ${condition(lines, game)}, the chance moves most at ${named(at).join(" and ")}:
      from ${percent(usualWin.get(String(at)) ?? 0)} to ${percent(win.p)}.`,
  );
  const rows = points.map((point) => [
    ...named(point.at),
    ...priced.map((side) => short(point[`${side}_cost`] ?? 0)),
    percent(point.win.p),
    point.lowest_win < point.highest_win ? `${percent(point.lowest_win)} to ${percent(point.highest_win)}` : "",
    point.why ?? "",
  ]);
  const heading = [
    ...labels,
    ...priced.map((side) => `The ${side}'s cost`),
    "Win",
    doubts[0] ? "Under other rules" : "",
    points.some((it) => it.why) ? "Why" : "",
  ];
  return [
    plot && chart("The attacker's chance of winning", plot),
    openRules(doubts),
    foldout("Show the chart's figures", h("div", "points", table(heading, rows, `${"r".repeat(heading.length - 1)}l`))),
  ];
}

/** @param {Subject} subject */
export function SweepTool({ state, game }) {
  const settings = state.at("sweep");
  const battle = battleKeys(state.value);
  const { scenario } = battle;
  const [isUsed, setUsed] = useState(settings.value !== undefined);
  /** @param {Options} options */
  async function listFigures(options) {
    const { units } = await ask("battle/units", { scenario }, options);
    const keys = asScenario((await ask("battle/read", { scenario }, options)).keys);
    return keys ? figuresOf(keys, game, units) : [];
  }
  const listing = useAnswer(isUsed ? { key: JSON.stringify(["figures", scenario]), work: listFigures } : undefined);
  const known = listing.latest ?? [];
  /** @type {[string, string][]} */
  const choices = known.map(({ path, label }) => [path, label]);

  const axes = AXES.map((axis) => {
    const figure = known.find(({ path }) => path === settings.keys[axis.key]) ?? (axis.usual ? undefined : known[0]);
    return {
      ...axis,
      figure,
      values: settings.at(`${axis.key}_values`),
      range: figure && (figure.values ?? usualRange(figure.now)),
    };
  });
  const varied = axes.filter(({ figure }) => figure);
  const vary = varied.map(({ figure, values, range }) => `${figure?.path}=${values.value ?? range}`);
  const keys = { ...battle, vary, runs: vary.length > 1 ? RUNS_IN_A_MAP : null, plot: true };
  const outcome = useAnswer(vary.length > 0 ? question("battle/sweep", keys, { isSlow: true }) : undefined, {
    waits: true,
  });
  const draw = () => {
    settings.at("first").amend(axes[0].figure?.path);
    outcome.start();
  };

  const rows = axes.map(({ key, label, usual, ofValues, figure, values, range }) =>
    h(
      "div",
      "fields roomy",
      field(settings.at(key), { label, usual, choices, value: figure?.path, isWide: true }),
      field(values, { label: ofValues, kind: "text", usual: range ?? "Such as 10..90" }),
    ),
  );
  const labels = varied.map(({ figure }) => figure?.label ?? "");
  return toolCard({
    summary: "What if a figure were different?",
    onOpen: () => setUsed(true),
    settings,
    outcome: { ...outcome, mistake: listing.mistake ?? explainRange(outcome.mistake) },
    controls: known.length > 0 && [rows, h("div", "row", button("Draw the chart", draw))],
    view: (sweep) => sweepView(sweep, labels, game),
  });
}
