// The findings of advice, beside a map. A case and its place point to each other.

import { button, fill, h, picture, short } from "../dom.js";
import { remark } from "../form.js";

/** @import { AdviceAnswer, AdviceMap, Finding, FindingCase } from "../../types/questions.js" */

/** So many findings have their places marked at first, with so many cases each. */
const MARKED_FINDINGS = 10;
const MARKED_CASES = 3;

/** A finding lists so many more of its cases at a time. */
const LISTED_CASES = 50;

/** @param {AdviceAnswer} advice @param {AdviceMap} drawn */
export function findingsView(advice, drawn) {
  const map = h("div", "map", picture(drawn.svg, "The map, with your stations and lines"));
  /** @type {{finding: HTMLDetailsElement, own: HTMLElement, pin: HTMLElement, isAlwaysMarked: boolean}[]} */
  const placed = [];

  /** To two digits, since it is an estimate. @param {number} pounds */
  const money = (pounds) => `${short(Number((pounds * advice.currency_rate).toPrecision(2)))} ${advice.currency}`;

  /** @param {HTMLElement} chosen */
  function select(chosen) {
    for (const { finding, own, pin } of placed) {
      pin.ariaPressed = own.ariaCurrent = String(own === chosen);
      if (own === chosen) finding.open = true;
    }
  }

  function showPins() {
    for (const { finding, pin, isAlwaysMarked } of placed) pin.hidden = !isAlwaysMarked && !finding.open;
  }

  /** @param {FindingCase} it @param {boolean} isOneOfMany */
  function caseView({ title, cause, remedy, estimated_cost: cost, estimated_worth: worth }, isOneOfMany) {
    return h(
      "div",
      { className: "stack case", tabIndex: -1 },
      isOneOfMany && h("b", {}, title),
      h("p", {}, cause),
      h("p", {}, h("b", {}, "What to do: "), remedy),
      h(
        "p",
        "faint",
        cost ? `It costs about ${money(cost)}. ` : "",
        isOneOfMany && worth ? `It adds about ${money(worth)} a year.` : "",
      ),
    );
  }

  /** Marks a case on the map. @param {HTMLDetailsElement} finding @param {HTMLElement} own @param {number} rank @param {number} index */
  function mark(finding, own, rank, index) {
    const { title, xy } = advice.findings[rank].cases[index];
    const place = drawn.places[rank][index];
    if (!place || !xy) return;
    /** @param {HTMLElement} target */
    const pointTo = (target) => () => {
      select(own);
      target.focus();
    };
    const pin = Object.assign(button(String(rank + 1), pointTo(own), "pin"), { ariaLabel: title, title });
    Object.assign(pin.style, { left: `${100 * place[0]}%`, top: `${100 * place[1]}%` });
    own.append(h("div", "row", button(`Show tile ${xy.join(" × ")} on the map`, pointTo(pin), "quiet")));
    map.prepend(pin);
    placed.push({ finding, own, pin, isAlwaysMarked: rank < MARKED_FINDINGS && index < MARKED_CASES });
  }

  /** @param {Finding} it @param {number} rank */
  function findingView({ title, estimated_worth: worth, cases }, rank) {
    const gain = worth !== null && worth > 0 && h("span", "faint", `Fixing this adds about ${money(worth)} a year.`);
    const summary = h("summary", {}, h("span", "pin", String(rank + 1)), title, gain);
    const more = h("div", "row");
    const finding = h("details", { className: "finding", name: "finding", open: rank === 0 });
    fill(finding, summary, h("div", "stack", more));
    finding.ontoggle = () => {
      showPins();
      const mine = placed.filter((it) => it.finding === finding);
      if (finding.open && mine[0] && !mine.some((it) => it.own.ariaCurrent === "true")) select(mine[0].own);
    };
    /** @param {number} from */
    const listFrom = (from) => {
      const end = Math.min(from + LISTED_CASES, cases.length);
      for (let index = from; index < end; index++) {
        const own = caseView(cases[index], cases.length > 1);
        more.before(own);
        mark(finding, own, rank, index);
      }
      fill(more, end < cases.length && button(`Show more of the ${cases.length} cases`, () => listFrom(end), "quiet"));
      showPins();
    };
    listFrom(0);
    return finding;
  }

  const list = h(
    "section",
    "card",
    advice.findings.map(findingView),
    advice.findings.length === 0 && h("p", {}, "Nothing needs fixing."),
    advice.notes.map((note) => h("p", "faint", note)),
    advice.warnings.map((warning) => remark(warning, "doubt")),
  );
  return h("div", "columns", h("section", "card sticky", map), list);
}
