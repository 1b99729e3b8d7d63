// The findings of advice, beside a map. A case and its place point to each other.

import { button, figure, fill, foldout, h } from "../dom.js";
import { remark } from "../form.js";
import { NetworkMap } from "./map.js";
import { todoView } from "./todo.js";

/** @import { AdviceAnswer, AdviceMap, Finding, FindingCase } from "../../types/questions.js" */

/** So many findings have their places marked at first, with so many cases each. */
const MARKED_FINDINGS = 10;
const MARKED_CASES = 3;

/** A finding lists so many more of its cases at a time. */
const LISTED_CASES = 50;

/** @param {AdviceAnswer} advice @param {AdviceMap} drawn */
export function findingsView(advice, drawn) {
  const map = new NetworkMap(drawn.svg);
  /** @type {{finding: HTMLDetailsElement, own: HTMLElement, pin: HTMLElement, isAlwaysMarked: boolean}[]} */
  const placed = [];

  /** To two digits, since it is an estimate. @param {number} pounds */
  const money = (pounds) => `${figure(Number((pounds * advice.currency_rate).toPrecision(2)))} ${advice.currency}`;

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
    const goToCase = () => {
      select(own);
      own.focus();
    };
    const pin = Object.assign(button(String(rank + 1), goToCase, "pin"), { ariaLabel: title, title });
    const goToPin = () => {
      select(own);
      map.closeUp(place);
      pin.focus();
    };
    own.append(h("div", "row", button(`Show tile ${xy.join(" × ")} on the map`, goToPin, "quiet")));
    map.pin(pin, place);
    const isAlwaysMarked = rank < MARKED_FINDINGS && index < MARKED_CASES && advice.findings[rank].priority !== "minor";
    placed.push({ finding, own, pin, isAlwaysMarked });
  }

  /** @param {Finding} it @param {number} rank */
  function findingView({ title, estimated_worth: worth, cases }, rank) {
    const gain = worth !== null && worth > 0 && h("span", "faint", `Fixing this adds about ${money(worth)} a year.`);
    const summary = h("summary", {}, h("span", "pin", String(rank + 1)), h("span", {}, title, gain));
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

  const views = advice.findings.map(findingView);
  /** @param {Finding["priority"][]} priorities */
  const those = (...priorities) => views.filter((_, rank) => priorities.includes(advice.findings[rank].priority));
  /** @param {string} heading @param {HTMLElement[]} findings */
  const card = (heading, findings) => findings.length > 0 && h("section", "card", h("h2", {}, heading), findings);
  const minor = those("minor");
  const list = h(
    "div",
    "stack",
    card("Mend this first", those("urgent")),
    advice.todo.length > 0 && h("section", "card", todoView(advice.todo, money)),
    card("What was found", those("planned", "notable")),
    h(
      "section",
      "card",
      minor.length === views.length &&
        advice.todo.length === 0 &&
        h("p", {}, "Nothing was found that would pay to fix."),
      minor.length > 0 && foldout("What may never pay to fix", minor),
      h("p", "faint", "Costs and gains are estimates."),
      advice.notes.map((note) => h("p", "faint", note)),
      advice.warnings.map((warning) => remark(warning, "doubt")),
    ),
  );
  return h("div", "columns", map.element, list);
}
