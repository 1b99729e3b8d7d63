// The screens, and which one shows.

import { readAddress } from "./address.js";
import { mistakeOf } from "./api.js";
import { atcScreen } from "./atc/screen.js";
import { campaignScreen } from "./battle/campaign.js";
import { battleScreen } from "./battle/screen.js";
import { fill, h } from "./dom.js";
import { remark } from "./form.js";
import { adviceScreen } from "./openttd/advice.js";
import { calculatorScreen } from "./openttd/calculators.js";

/**
 * A screen fills `root`, stops its work when `left` is aborted, and may give what takes a dropped file.
 * `state` is what it last wrote into the address, in this release or an earlier one.
 * @typedef {(root: HTMLElement, state: unknown, left: AbortSignal) => Promise<((file: File) => unknown) | undefined>} Screen
 */

/** @type {Record<string, [string, Screen]>} */
const SCREENS = {
  battle: ["Battle", battleScreen],
  campaign: ["Campaign", campaignScreen],
  save: ["OpenTTD", adviceScreen],
  calculators: ["Calculators", calculatorScreen],
  atc: ["atc", atcScreen],
};

const links = Object.entries(SCREENS).map(([name, [label]]) =>
  h("a", { href: `#${name}`, "data-screen": name }, label),
);
document.querySelector("nav")?.append(...links);

let visit = new AbortController();
/** @type {ReturnType<Screen>} */
let shown;

function show() {
  const [wanted, state] = readAddress();
  const name = Object.hasOwn(SCREENS, wanted) ? wanted : "battle";
  const [label, screen] = SCREENS[name];
  visit.abort();
  visit = new AbortController();
  document.title = `${label} · theorycraft`;
  document.body.dataset.screen = name;
  for (const link of links) link.ariaCurrent = link.dataset.screen === name ? "page" : null;
  const root = h("div", "stack");
  document.querySelector("main")?.replaceChildren(root);
  shown = screen(root, state, visit.signal).catch((mistake) => {
    fill(root, h("div", "card", remark(mistakeOf(mistake)), h("a", { href: `#${name}?` }, "Start again")));
    return undefined;
  });
}

addEventListener("hashchange", show);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", async (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  if (/\.sav$/i.test(file.name) && document.body.dataset.screen !== "save") {
    history.pushState(null, "", "#save");
    show();
  }
  (await shown)?.(file);
});
show();
