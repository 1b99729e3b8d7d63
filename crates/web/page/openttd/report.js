// A calculator's answer, with its reasons and its chart.

import { button, chart, download, h, table } from "../dom.js";
import { remark } from "../form.js";

/** @import { Explanation, ExplanationBlock, Proposal } from "../../types/questions.js" */
/** @import { Mistake } from "../api.js" */

/** @param {ExplanationBlock} block */
function blockView(block) {
  return "rows" in block ? table(block.heading, block.rows, block.alignment) : h("p", "lines", block.text);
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
