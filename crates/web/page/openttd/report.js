// A calculator's answer, with its reasons and its chart.

import { button, chart, download, h, table } from "../dom.js";
import { remark } from "../form.js";

/** @import { Json } from "../dom.js" */

/** @param {Json} answer */
export function reportView({ explanation: { verdict, reasons, plot }, warnings, routes }) {
  const block = (/** @type {Json} */ it) =>
    it.rows ? table(it.heading, it.rows, it.alignment) : h("p", "lines", it.text);
  return [
    h("h2", "verdict", verdict),
    ...warnings.map((/** @type {Json} */ warning) => remark(warning, "doubt")),
    plot && chart(plot.title, plot.svg),
    ...reasons.map(block),
    routes?.[0] &&
      h(
        "div",
        "row",
        button("Download the best as a route file", () => download("route.toml", routes[0].route)),
      ),
  ];
}
