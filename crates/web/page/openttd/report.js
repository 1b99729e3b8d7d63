// A calculator's answer, with its reasons and its chart.

import { button, chart, download, h, table } from "../dom.js";
import { remark } from "../form.js";

/** @import { Explanation, ExplanationBlock, Proposal } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */

/** A row with only its first cell heads those below it. If it is indented, it is a note on the one above. @param {HTMLTableRowElement} row */
function spanIfAlone(row) {
  const [first, ...others] = row.cells;
  if (others.length === 0 || others.some((cell) => cell.textContent)) return;
  row.className = first.textContent?.startsWith(" ") ? "note" : "heading";
  first.colSpan = row.cells.length;
  row.replaceChildren(first);
}

/** @param {ExplanationBlock} block */
function blockView(block) {
  if (!("rows" in block)) return h("p", "lines", block.text);
  const view = table(block.heading, block.rows, block.alignment);
  view.querySelector("tbody")?.querySelectorAll("tr").forEach(spanIfAlone);
  return view;
}

/** @param {{explanation?: Explanation | null, routes?: Proposal[], warnings: Mistake[]}} answer It was asked to `explain`. */
export function reportView({ explanation, warnings, routes = [] }) {
  if (!explanation) return [];
  const { verdict, reasons, plot } = explanation;
  const save = button("Download the best route as a file", () => download("route.toml", routes[0].route));
  return [
    h("h2", "verdict", verdict),
    ...warnings.map((warning) => remark(warning, "doubt")),
    plot && chart(plot.title, plot.svg),
    ...reasons.map(blockView),
    routes.length > 0 && h("div", "row", save),
  ];
}
