// A calculator's answer, with its reasons and its chart.

import { button, chart, download, h } from "../ui/dom.js";
import { remark } from "../ui/form.js";

/** @import { Explanation, ExplanationBlock, Proposal } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */

/** On a phone, a table with more columns than this has each row's cells below its first. */
const MOST_COLUMNS_ON_A_PHONE = 4;

/** @param {ExplanationBlock} block */
function blockView(block) {
  if (!("rows" in block)) return h("p", "lines", block.text);
  const { heading, rows, alignment } = block;
  /** @param {number} at */
  const className = (at) => (alignment[at] === "l" ? "left" : "");
  const body = rows.map((cells) => {
    const [first, ...others] = cells;
    // A row with only its first cell heads those below it. If it is indented, it is a note on the one above.
    if (others.length > 0 && !others.some(Boolean)) {
      return h(
        "tr",
        first.startsWith(" ") ? "note" : "title",
        h("td", { className: "left", colSpan: cells.length }, first),
      );
    }
    return h(
      "tr",
      {},
      cells.map((cell, at) => h("td", { className: className(at), "data-heading": heading[at] }, cell)),
    );
  });
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      heading.map((cell, at) => h("th", className(at), cell)),
    ),
  );
  return h(
    "div",
    "scroll",
    h("table", heading.length > MOST_COLUMNS_ON_A_PHONE ? "many-columns" : "", head, h("tbody", {}, body)),
  );
}

/**
 * @param {{explanation?: Explanation | null, routes?: Proposal[], warnings: Mistake[]}} answer It was asked to `explain`.
 * @param {(route: string) => void} openRoute
 */
export function reportView({ explanation, warnings, routes: [best] = [] }, openRoute) {
  if (!explanation) return [];
  const { verdict, reasons, plot } = explanation;
  const actions = best && [
    button("Open this route, to change it", () => openRoute(best.route)),
    button("Download it", () => download("route.toml", best.route)),
  ];
  return [
    h("h2", "verdict", verdict),
    h("div", "row", actions),
    warnings.map((warning) => remark(warning, "doubt")),
    plot && chart(plot.title, plot.svg),
    reasons.map(blockView),
  ];
}
