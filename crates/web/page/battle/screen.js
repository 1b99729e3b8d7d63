// The battle screen: a scenario on one side, and on the other what follows from it.

import { writeAddress } from "../address.js";
import { ask, example, Latest, textOf } from "../api.js";
import { button, download, fill, h } from "../dom.js";
import { choices, Form, field, fileButton, fold, remark } from "../form.js";
import { openReplay } from "../replay/dialog.js";
import { Editor } from "./editor.js";
import { GAMES } from "./games.js";
import { tidy } from "./keys.js";
import { chancesView, lossesView, verdict } from "./odds.js";
import { planTool, replayTool, sweepTool } from "./tools.js";

/** @import { Json } from "../dom.js" */

/** A first answer comes within these seconds, and a closer one after it. */
const AT_ONCE = 0.025;

/** What was last entered for each game. @type {Record<string, Json>} */
const drafts = {};

/** @type {import("../app.js").Screen} */
export async function battleScreen(root, state, left) {
  const [{ units: catalogue }, { examples }] = await Promise.all([ask("battle/units"), ask("examples")]);
  const [toolbar, notices, entry, glance] = [
    h("div", "row spread"),
    h("div", "stack"),
    h("div", "stack"),
    h("p", { className: "glance", role: "status" }),
  ];
  const [chances, losses] = [h("section", "card odds"), h("section", "card odds")];
  const dim = (/** @type {boolean} */ isStale) =>
    [chances, losses].map((card) => card.classList.toggle("stale", isStale));
  // The verdict follows whoever has scrolled away from it.
  new IntersectionObserver((seen) => Object.assign(glance, { hidden: seen.at(-1)?.isIntersecting }), {
    threshold: 0.7,
  }).observe(chances);
  const [form, latest, seed] = [new Form(notices), new Latest(), state?.seed ?? Math.floor(Math.random() * 1e6)];
  /** Its keys, or its text while that is edited. @type {Json} */
  let scenario;
  /** @type {Editor | undefined} */
  let editor;
  /** @type {string | undefined} */
  let guess;
  const subject = () => ({ scenario, seed, guess });
  const tools = [planTool(subject, (text) => load(text), left), replayTool(subject, left), sweepTool(subject, left)];
  left.addEventListener("abort", () => latest.stop());

  /** @param {Json} odds */
  function show(odds) {
    form.clear();
    for (const warning of odds.warnings) form.add(warning, "doubt");
    [guess, glance.textContent] = [odds.guess, verdict(odds)];
    dim(false);
    fill(chances, chancesView(odds));
    fill(losses, lossesView(odds));
  }

  function changed() {
    writeAddress("battle", { scenario, seed });
    for (const tool of tools) tool.reset();
    const slow = setTimeout(() => dim(true), 300);
    const work = async (/** @type {AbortSignal} */ signal) => {
      const units = ask("battle/units", { scenario }, { signal }).then(
        (sheet) => editor?.derive(sheet.units),
        () => {},
      );
      show(
        await ask("battle/odds", { scenario, seed, plot: true, seconds: AT_ONCE }, { signal }).finally(() =>
          clearTimeout(slow),
        ),
      );
      await Promise.all([units, new Promise((rested) => setTimeout(rested, 250))]);
      show(await ask("battle/odds", { scenario, seed, plot: true, readings: true }, { signal }));
    };
    latest.run(work, (mistake) => {
      form.show(mistake);
      dim(true);
      glance.textContent = "No odds until the mistake is mended";
    });
  }

  /** @param {Json} next Keys for the form, or text to edit. */
  function edit(next) {
    scenario = next;
    fill(notices);
    const isText = typeof next === "string";
    editor = isText ? undefined : new Editor(scenario, form, catalogue, { changed, imported: load });
    const retype = (/** @type {string} */ text) => {
      scenario = text ?? "";
      changed();
    };
    fill(
      entry,
      editor?.element ??
        h(
          "div",
          "card",
          form.at(field({ label: "The scenario, as TOML", kind: "area", rows: 32 }, next, retype), ["scenario"]),
        ),
    );
    if (!isText) drafts[fold(next.rules)] = next;
    drawToolbar(isText);
    changed();
  }

  /** A text that no form can hold is shown as it is, with its mistake. @param {string} text @param {Json[]} warnings */
  async function load(text, warnings = []) {
    const keys = tidy((await ask("battle/read", { scenario: text }).catch(() => ({}))).keys);
    const isTable = (/** @type {Json} */ it) => it?.constructor === Object;
    const fits = (/** @type {Json} */ side) =>
      side === undefined || (isTable(side) && (side.units ?? []).every(isTable));
    edit(Object.hasOwn(GAMES, fold(keys?.rules)) && fits(keys.attacker) && fits(keys.defender) ? keys : text);
    fill(
      notices,
      warnings.map((warning) => remark(warning, "doubt")),
    );
  }

  /** @param {File} file */
  async function open(file) {
    try {
      if (/\.json$/i.test(file.name)) return openReplay(await ask("battle/replay", {}, { file }));
      const text = await textOf(file);
      if (!/\.(txt|csv|tsv)$/i.test(file.name) || /^\s*rules\s*=/im.test(text)) return await load(text);
      const { rules } = await ask("battle/import", { text });
      const { scenario: whole, warnings } = await ask("battle/import", { text, scenario: drafts[rules] });
      await load(whole, warnings);
    } catch (mistake) {
      fill(notices, remark(/** @type {Json} */ (mistake)));
    }
  }

  const loadExample = async (/** @type {string} */ name) => load(await textOf(await example(name)));
  const asText = async () => (await ask("battle/read", { scenario }).catch(() => ({ text: scenario }))).text;

  /** @param {boolean} isText */
  function drawToolbar(isText) {
    const focused = [...toolbar.querySelectorAll("button, select, input")].indexOf(document.activeElement ?? toolbar);
    const names = examples.filter(
      (/** @type {Json} */ it) => /^battle.*toml$/.test(it.path) && !/campaign/.test(it.name),
    );
    const options = names.map((/** @type {Json} */ it) => h("option", { value: it.name, title: it.about }, it.name));
    const chooser = h(
      "select",
      { ariaLabel: "Load an example", onchange: () => chooser.value && loadExample(chooser.value) },
      h("option", { value: "" }, "Examples"),
      options,
    );
    const games = Object.entries(GAMES).map(([key, game]) => /** @type {[string, string]} */ ([key, game.name]));
    fill(
      toolbar,
      choices("Game", games, fold(scenario.rules), (game) =>
        drafts[game] ? edit(drafts[game]) : loadExample(GAMES[game].example),
      ),
      h(
        "div",
        "row",
        h("div", "field", chooser),
        fileButton("Open a file", open),
        button("Download", async () => download("scenario.toml", await asText())),
        isText
          ? button("Edit as a form", () => load(scenario))
          : button("Edit as text", async () => edit(await asText())),
      ),
    );
    /** @type {HTMLElement | undefined} */ (toolbar.querySelectorAll("button, select, input")[focused])?.focus();
  }

  const cards = tools.map((tool) => h("section", "card", tool.element));
  fill(
    root,
    toolbar,
    notices,
    h(
      "div",
      "columns",
      h("div", "stack", entry, glance),
      h("div", "stack", chances, cards.slice(0, 2), losses, cards[2]),
    ),
  );
  if (state?.scenario === undefined) await loadExample(GAMES.ogame.example);
  else edit(state.scenario);
  return open;
}
