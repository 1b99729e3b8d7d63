// The findings of advice, beside a map. A case and its place point to each other.

import { Foldout } from "../ui/controls.js";
import { button, focusNext, h } from "../ui/dom.js";
import { remark } from "../ui/form.js";
import { useState } from "../vendor/preact.js";
import { NetworkMap } from "./map.js";
import { todoView } from "./todo.js";

/** @import { AdviceAnswer, AdviceMap, Finding } from "../../types/questions.js" */
/** @import { Entry } from "../model/entered.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Place } from "./map.js" */

/** So many findings have their places marked at first, with so many cases each. */
const MARKED_FINDINGS = 10;
const MARKED_CASES = 3;

/** A finding lists so many more of its cases at a time. */
const LISTED_CASES = 50;

const TWO_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

/** @param {{advice: AdviceAnswer, map: AdviceMap, done: Entry}} props */
export function Findings({ advice, map, done }) {
  const { findings, todo } = advice;
  // The finding that is open, and its chosen case.
  const [chosen, setChosen] = useState({ rank: 0, index: 0, listed: LISTED_CASES });
  const [closeUp, setCloseUp] = useState(/** @type {{place: Place} | undefined} */ (undefined));

  /** As the game writes it, and to two digits, since it is an estimate. @param {number} pounds */
  function money(pounds) {
    const [before, after] = advice.currency_marks;
    return `${pounds < 0 ? "-" : ""}${before}${TWO_DIGITS.format(Math.abs(pounds) * advice.currency_rate)}${after}`;
  }

  /** @param {number} rank @param {number} index */
  function choose(rank, index) {
    setChosen({ rank, index, listed: rank === chosen.rank ? chosen.listed : LISTED_CASES });
  }

  /** @param {Finding} finding @param {number} rank @param {number} index */
  function caseView({ cases }, rank, index) {
    const { title, cause, remedy, xy, estimated_cost: cost, estimated_worth: worth } = cases[index];
    const place = map.places[rank][index];
    const isOneOfMany = cases.length > 1;
    function goToPin() {
      choose(rank, index);
      if (place) setCloseUp({ place });
      focusNext(() => document.querySelector(".pin[aria-pressed=true]"));
    }
    return h(
      "div",
      { className: "stack case", tabIndex: -1, "aria-current": index === chosen.index },
      isOneOfMany && h("b", {}, title),
      h("p", {}, cause),
      h("p", {}, h("b", {}, "What to do: "), remedy),
      h(
        "p",
        "faint",
        cost ? `It costs about ${money(cost)}. ` : null,
        isOneOfMany && worth ? `It adds about ${money(worth)} a year.` : null,
      ),
      place && xy && h("div", "row", button(`Show tile ${xy.join(" × ")} on the map`, goToPin, "quiet")),
    );
  }

  const views = findings.map((finding, rank) => {
    const { title, estimated_worth: worth, cases } = finding;
    const open = rank === chosen.rank;
    const gain = worth !== null && worth > 0 && h("span", "faint", `Fixing this adds about ${money(worth)} a year.`);
    /** @param {MouseEvent} event */
    const onClick = (event) => {
      event.preventDefault();
      choose(open ? -1 : rank, 0);
    };
    const showMore = () => setChosen({ ...chosen, listed: chosen.listed + LISTED_CASES });
    const more =
      chosen.listed < cases.length &&
      h("div", "row", button(`Show more of the ${cases.length} cases`, showMore, "quiet"));
    return h(
      "details",
      { className: "finding", open },
      h("summary", { onClick }, h("span", "pin", rank + 1), h("span", {}, title, gain)),
      open &&
        h(
          "div",
          "stack",
          cases.slice(0, chosen.listed).map((_, index) => caseView(finding, rank, index)),
          more,
        ),
    );
  });

  const pins = findings.flatMap(({ cases, priority }, rank) => {
    const always = rank < MARKED_FINDINGS && priority !== "minor" ? MARKED_CASES : 0;
    return cases.slice(0, rank === chosen.rank ? chosen.listed : always).flatMap(({ title }, index) => {
      const place = map.places[rank][index];
      const onClick = () => {
        choose(rank, index);
        focusNext(() => document.querySelector(".case[aria-current=true]"));
      };
      const isChosen = rank === chosen.rank && index === chosen.index;
      return place ? [{ key: `${rank} ${index}`, place, number: rank + 1, title, isChosen, onClick }] : [];
    });
  });

  /** @param {Finding["priority"][]} priorities */
  const those = (...priorities) => views.filter((_, rank) => priorities.includes(findings[rank].priority));
  /** @param {string} heading @param {Child[]} shown */
  const card = (heading, shown) => shown.length > 0 && h("section", "card", h("h2", {}, heading), shown);
  const minor = those("minor");
  const list = h(
    "div",
    "stack",
    card("Mend this first", those("urgent")),
    todo.length > 0 && h("section", "card", todoView(todo, money, done)),
    card("What was found", those("planned", "notable")),
    h(
      "section",
      "card",
      minor.length === views.length && todo.length === 0 && h("p", {}, "Nothing was found that would pay to fix."),
      minor.length > 0 && h(Foldout, { summary: "What may never pay to fix" }, minor),
      h("p", "faint", "Costs and gains are estimates."),
      advice.notes.map((note) => h("p", "faint", note)),
      advice.warnings.map((warning) => remark(warning, "doubt")),
    ),
  );
  return h("div", "columns", h(NetworkMap, { map, pins, closeUp }), list);
}
