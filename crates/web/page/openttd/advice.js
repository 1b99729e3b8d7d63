// Advice on a saved game, beside a map. A finding and its place point to each other.

import { ask, example } from "../api.js";
import { button, fill, h, picture, short } from "../dom.js";
import { field, fileButton, remark, Task } from "../form.js";
import { reportView } from "./report.js";

/** @import { Json } from "../dom.js" */

/** The findings whose places are marked at first, with so many cases each; and the cases that one lists. */
const [MARKED, MARKED_CASES, LISTED_CASES] = [10, 3, 50];

/** The save stays open while other screens are shown. @type {Blob | undefined} */
let kept;

/** @param {Json} advice */
function adviceView(advice) {
  const money = (/** @type {number} */ pounds) =>
    `${short(Number((pounds * advice.currency_rate).toPrecision(2)))} ${advice.currency}`;
  const [map, list] = [
    h("div", "map", picture(advice.map.svg, "The map, with your stations and lines")),
    h("section", "card"),
  ];
  /** @type {{finding: HTMLDetailsElement, own: HTMLElement, pin: HTMLElement, isAlwaysMarked: boolean}[]} */
  const cases = [];

  /** @param {HTMLElement} chosen */
  function select(chosen) {
    for (const { finding, own, pin } of cases) {
      pin.ariaPressed = own.ariaCurrent = String(own === chosen);
      if (own === chosen) finding.open = true;
    }
  }

  advice.findings.forEach(
    (/** @type {Json} */ { title, estimated_worth: worth, cases: all }, /** @type {number} */ rank) => {
      const body = h("div", "stack");
      const finding = h(
        "details",
        { className: "finding", name: "finding", open: rank === 0 },
        h(
          "summary",
          {},
          h("span", "pin", String(rank + 1)),
          title,
          worth > 0 && h("span", "faint", `About ${money(worth)} a year`),
        ),
        body,
      );
      finding.ontoggle = () => {
        for (const it of cases) it.pin.hidden = !it.isAlwaysMarked && !it.finding.open;
        const mine = cases.filter((it) => it.finding === finding);
        if (finding.open && mine[0] && !mine.some((it) => it.own.ariaCurrent === "true")) select(mine[0].own);
      };
      all.slice(0, LISTED_CASES).forEach((/** @type {Json} */ it, /** @type {number} */ index) => {
        const sums = [
          it.estimated_cost && `Costs about ${money(it.estimated_cost)}.`,
          all.length > 1 && it.estimated_worth && `Adds about ${money(it.estimated_worth)} a year.`,
        ];
        const own = h(
          "div",
          { className: "stack case", tabIndex: -1 },
          all.length > 1 && h("b", {}, it.title),
          h("p", {}, it.cause),
          h("p", {}, h("b", {}, "Do: "), it.remedy),
          h("p", "faint", sums.filter(Boolean).join(" ")),
        );
        body.append(own);
        const place = advice.map.places[rank][index];
        if (!place) return;
        /** @param {HTMLElement} target */
        const pointTo = (target) => () => {
          select(own);
          target.focus();
        };
        const isAlwaysMarked = rank < MARKED && index < MARKED_CASES;
        const pin = Object.assign(button(String(rank + 1), pointTo(own), "pin"), {
          ariaLabel: it.title,
          title: it.title,
          hidden: !isAlwaysMarked,
        });
        Object.assign(pin.style, { left: `${100 * place[0]}%`, top: `${100 * place[1]}%` });
        own.append(h("div", "row", button(`Show tile ${it.xy.join(" × ")} on the map`, pointTo(pin), "quiet")));
        map.prepend(pin);
        cases.push({ finding, own, pin, isAlwaysMarked });
      });
      if (all.length > LISTED_CASES)
        body.append(
          h("p", "faint", `And ${all.length - LISTED_CASES} more, which “theorycraft openttd advise --all” lists.`),
        );
      list.append(finding);
    },
  );
  list.append(
    ...advice.notes.map((/** @type {string} */ note) => h("p", "faint", note)),
    ...advice.warnings.map((/** @type {Json} */ it) => remark(it, "doubt")),
  );
  return h("div", "columns", h("section", "card sticky", map), list);
}

/** @type {import("../app.js").Screen} */
export async function adviceScreen(root, _, left) {
  const [task, builds] = [new Task(left), new Task(left)];
  const actions = () => [
    fileButton("Open a save", open),
    button("Try the example", async () => open(await example("neglected-company"))),
  ];
  const welcome = h(
    "section",
    "card drop",
    h("h1", "verdict", "Drop an OpenTTD save here"),
    h(
      "p",
      "faint",
      "You get what to fix, the most valuable first, on a map of your network. Versions 12 to 15; the file is only read.",
    ),
    h("div", "row", actions()),
  );

  /** @param {Blob} file @param {number} [company] @returns {Promise<void>} */
  function open(file, company) {
    builds.reset();
    welcome.hidden = false;
    return task.run(async (options) => {
      const advice = await ask("openttd/advise", { company, map: true }, { ...options, file });
      [kept, welcome.hidden] = [file, true];
      const number = advice.company_id + 1;
      const choices = advice.companies.map((/** @type {Json} */ it) => [String(it.number), it.name]);
      const chooser =
        choices.length > 1 &&
        field({ label: "Company", choices, isWide: true }, number, (other) => open(file, Number(other)));
      const plan = () =>
        builds.run(async (options) =>
          reportView(await ask("openttd/plan", { company: number, explain: true }, { ...options, file })),
        );
      return [
        h(
          "div",
          "row spread",
          h("h1", "verdict", `${advice.company}, ${advice.date}`),
          h("div", "row", chooser, actions()),
        ),
        adviceView(advice),
        h("section", "card", h("div", "row", button("What do I build next?", plan, "primary")), builds.element),
      ];
    });
  }

  fill(root, welcome, task.element);
  if (kept) open(kept);
  return (file) => open(file);
}
