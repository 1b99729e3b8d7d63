// The battle screen: a scenario on one side, and on the other what follows from it.

import { writeAddress } from "../address.js";
import { ask, example, Latest, mistakeOf, textOf } from "../api.js";
import { button, download, fill, h } from "../dom.js";
import { choices, field, fileButton, fold } from "../field.js";
import { Form, remark } from "../form.js";
import { openReplay } from "../replay/dialog.js";
import { Editor } from "./editor.js";
import { asScenario } from "./keys.js";
import { marginTool } from "./margin.js";
import { missilesTool } from "./missiles.js";
import { isOgame } from "./ogame.js";
import { importInto, luckOf } from "./paste.js";
import { planTool } from "./plan.js";
import { reportNotes } from "./readings.js";
import { Results } from "./results.js";
import { sweepTool } from "./sweep.js";
import { hasManyReports, TargetsTool } from "./targets.js";
import { watchTool } from "./watch.js";

/** @import { BattleGameForm, BattleImportAnswer, ExampleEntry } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */
/** @import { Scenario } from "./keys.js" */
/** @typedef {{scenario?: Scenario | string, seed?: number, unseen_as_empty?: boolean}} State */

/** A first answer comes within these seconds, and a closer one when the player has rested from typing. */
const AT_ONCE = 0.025;
const REST_MS = 250;

/** Odds that take longer than this to replace are dimmed. */
const STALE_MS = 300;

const SEEDS = 1e6;

/** What was last entered for each game. @type {Map<string, Scenario>} */
const drafts = new Map();

/** @param {ExampleEntry[]} examples @param {(name: string) => unknown} onChoose */
function exampleMenu(examples, onChoose) {
  const options = examples
    .filter((it) => /^battle.*toml$/.test(it.path) && !it.name.endsWith("-campaign"))
    .map((it) => h("option", { value: it.name, title: it.about }, it.name));
  const menu = h("select", { ariaLabel: "Load an example" }, h("option", { value: "" }, "Examples"), options);
  menu.onchange = () => menu.value && onChoose(menu.value);
  return h("div", "field", menu);
}

/** The server's advice is for a file, and a form needs its own. @param {Mistake} mistake @returns {Mistake} */
function adviceForAForm(mistake) {
  const side = mistake.path?.[1];
  if (mistake.code === "no_units") return { ...mistake, hint: "Give at least one ship a count above 0." };
  if (mistake.code !== "unseen") return mistake;
  const ofAttacker = "Fill in all three levels.";
  const ofDefender = "Send more probes, fill in the fields marked “Not seen”, or add a guess.";
  return { ...mistake, hint: side === "attacker" ? ofAttacker : ofDefender };
}

/** A file has the drives among the research, and a form has them apart. @param {Mistake} warning @returns {Mistake} */
function drivesForAForm(warning) {
  const drives = warning.hint?.match(/`\w+_drive`/g);
  return drives ? { ...warning, hint: `Fill in ${drives.join(", ")} under “Holds and drives”.` } : warning;
}

/** @type {import("../app.js").Screen} */
export async function battleScreen(root, given, left) {
  const state = /** @type {State} */ (given ?? {});
  const [{ games }, { units: catalogue }, { examples }] = await Promise.all([
    ask("battle/games", {}),
    ask("battle/units", {}),
    ask("examples", {}),
  ]);
  /** @param {unknown} rules */
  const gameOf = (rules) => games.find((it) => fold(it.rules) === fold(rules));

  const toolbar = h("div", "row spread");
  const notices = h("div", "stack");
  const entry = h("div", "stack");
  const form = new Form(notices);
  const latest = new Latest();
  left.addEventListener("abort", () => latest.stop());

  const seed = state.seed ?? Math.floor(Math.random() * SEEDS);
  /** Its keys, or its text while that is edited. @type {Scenario | string} */
  let scenario = "";
  let isUnseenEmpty = false;
  /** @type {BattleGameForm | undefined} */
  let game;
  /** @type {Editor | undefined} */
  let editor;
  /** @type {string | undefined} */
  let guess;

  const keys = () => ({ scenario, seed, unseen_as_empty: isUnseenEmpty });
  const subject = { keys, game: () => game, guess: () => guess, form, left };
  const defences = catalogue.filter((unit) => unit.kind === "defence").map((unit) => String(unit.name));
  const tools = {
    plan: planTool(subject, (text) => load(text, isUnseenEmpty)),
    targets: new TargetsTool(subject, imported),
    watch: watchTool(subject),
    margin: marginTool(subject),
    sweep: sweepTool(subject),
    missiles: missilesTool(subject, defences),
  };
  const results = new Results((isEmpty) => {
    isUnseenEmpty = isEmpty;
    changed();
  });

  function showGamesTools() {
    tools.missiles.element.hidden = game?.rules !== "ogame";
  }

  /** @param {number | undefined} seconds @param {AbortSignal} signal */
  async function showOdds(seconds, signal) {
    const odds = await ask("battle/odds", { ...keys(), seconds, plot: true }, { signal });
    game = gameOf(odds.rules);
    guess = odds.guess ?? undefined;
    showGamesTools();
    form.warn(editor ? odds.warnings.map(drivesForAForm) : odds.warnings);
    results.show(odds, game, isUnseenEmpty);
  }

  /** @param {Mistake} found */
  function showMistake(found) {
    const mistake = editor ? adviceForAForm(found) : found;
    form.show(mistake);
    results.setBusy(false);
    if (mistake.code !== "unseen") return results.showMistake();
    const canGuess = editor && mistake.path?.[1] === "defender";
    results.showUnseen(mistake, canGuess ? () => editor?.addGuess() : undefined);
  }

  function changed() {
    writeAddress("battle", keys());
    editor?.showUsuals();
    for (const tool of Object.values(tools)) tool.reset();
    showGamesTools();
    results.setBusy(true);
    const slow = setTimeout(() => results.dim(true), STALE_MS);
    latest.run(async (signal) => {
      // The odds tell of any mistake.
      const derived = ask("battle/units", { scenario }, { signal }).then(
        (sheet) => editor?.derive(sheet.units),
        () => {},
      );
      await showOdds(AT_ONCE, signal).finally(() => clearTimeout(slow));
      await Promise.all([derived, new Promise((rested) => setTimeout(rested, REST_MS))]);
      await showOdds(undefined, signal);
      results.setBusy(false);
    }, showMistake);
  }

  /** @param {Scenario | string} next @param {Editor | undefined} nextEditor @param {HTMLElement} view @param {boolean} takesUnseenAsEmpty */
  function begin(next, nextEditor, view, takesUnseenAsEmpty) {
    scenario = next;
    editor = nextEditor;
    isUnseenEmpty = takesUnseenAsEmpty;
    fill(notices);
    fill(entry, view);
    drawToolbar();
    changed();
  }

  /** @param {string} text */
  function editText(text, takesUnseenAsEmpty = false) {
    const box = field({ label: "The scenario, as TOML", kind: "area", rows: 32 }, text, (typed) => {
      scenario = String(typed ?? "");
      changed();
    });
    begin(text, undefined, h("div", "card", form.at(box, ["scenario"])), takesUnseenAsEmpty);
  }

  /** @param {unknown} given @returns {boolean} Whether a form can hold these keys. */
  function editKeys(given, takesUnseenAsEmpty = false) {
    const next = asScenario(given);
    const own = gameOf(next?.rules);
    if (!next || !own) return false;
    game = own;
    drafts.set(own.rules, next);
    const nextEditor = new Editor(own, next, {
      form,
      catalogue,
      changed,
      imported,
      rank: (reports) => tools.targets.take(reports),
      isUnseenEmpty: () => isUnseenEmpty,
    });
    begin(next, nextEditor, nextEditor.element, takesUnseenAsEmpty);
    return true;
  }

  /** A text that no form can hold is shown as it is, with its mistake. @param {string} text */
  async function load(text, takesUnseenAsEmpty = false) {
    const file = await ask("battle/read", { scenario: text }).catch(() => undefined);
    if (!editKeys(file?.keys, takesUnseenAsEmpty)) editText(text, takesUnseenAsEmpty);
  }

  /** @param {BattleImportAnswer} answer */
  async function imported(answer) {
    await load(answer.scenario);
    // What was not seen is told in place of the odds.
    const others = answer.warnings.filter((warning) => warning.code !== "unseen");
    const doubts = others.map((warning) => remark({ ...form.inLabels(warning), line: warning.line }, "doubt"));
    notices.append(...luckOf(answer), ...doubts);
  }

  /** @param {File} file */
  async function open(file) {
    // A saved report starts with its format's name. Any other JSON may be an export of OGame's.
    if (/\.json$/i.test(file.name) && (await file.slice(0, 200).text()).includes("theorycraft-")) {
      const report = await ask("battle/replay", {}, { file });
      return openReplay(report, reportNotes(report, gameOf(report.rules)));
    }
    const text = await textOf(file);
    if (!/\.(txt|csv|tsv|json|xml)$/i.test(file.name) || /^\s*rules\s*=/im.test(text)) return load(text);
    try {
      const { rules } = await ask("battle/import", { text });
      return await imported(await importInto(drafts.get(rules), text));
    } catch (thrown) {
      if (!hasManyReports(mistakeOf(thrown), text)) throw thrown;
      await choose(games.find(isOgame) ?? games[0]);
      return tools.targets.take(text);
    }
  }

  /** Shows why an action failed. @param {Promise<unknown>} action */
  const attempt = (action) => action.catch((thrown) => fill(notices, remark(mistakeOf(thrown))));
  const asText = async () => (typeof scenario === "string" ? scenario : (await ask("battle/read", { scenario })).text);
  /** @param {string} name */
  const loadExample = async (name) => load(await textOf(await example(name)));

  /** @param {BattleGameForm} next */
  async function choose({ rules, example }) {
    if (example && !drafts.has(rules)) await loadExample(example);
    else editKeys(drafts.get(rules) ?? { rules });
  }

  function drawToolbar() {
    const controls = () => [...toolbar.querySelectorAll("button, select, input")];
    const focused = controls().indexOf(document.activeElement ?? toolbar);
    /** @type {[string, string][]} */
    const names = games.map((it) => [it.rules, it.name]);
    const toText = () => attempt(asText().then((text) => editText(text, isUnseenEmpty)));
    const toForm = () => attempt(asText().then((text) => load(text, isUnseenEmpty)));
    fill(
      toolbar,
      choices("Game", names, editor?.game.rules ?? "", (rules) => attempt(choose(gameOf(rules) ?? games[0]))),
      h(
        "div",
        "row",
        exampleMenu(examples, (name) => attempt(loadExample(name))),
        fileButton("Open a file", (file) => attempt(open(file))),
        button("Download", () => attempt(asText().then((text) => download("scenario.toml", text)))),
        editor ? button("Edit as text", toText) : button("Edit as a form", toForm),
      ),
    );
    /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus();
  }

  const { plan, targets, watch, margin, sweep, missiles } = tools;
  const answers = [
    results.chances,
    plan.element,
    targets.element,
    watch.element,
    results.losses,
    margin.element,
    sweep.element,
    missiles.element,
  ];
  fill(
    root,
    toolbar,
    notices,
    h("div", "columns", h("div", "stack", entry, results.glance), h("div", "stack", answers)),
  );

  if (state.scenario === undefined) await choose(games[0]);
  else if (typeof state.scenario === "string") editText(state.scenario, state.unseen_as_empty);
  else if (!editKeys(state.scenario, state.unseen_as_empty)) {
    editText((await ask("battle/read", { scenario: state.scenario })).text, state.unseen_as_empty);
  }
  return (file) => attempt(open(file));
}
