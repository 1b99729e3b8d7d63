// The replay over a screen, and as one HTML file to send.

import { button, download, h } from "../dom.js";
import { player } from "./player.js";

/** @import { ReportedBattle, ReportedBattleAnswer } from "../../types/questions.js" */

/** In the order in which they need each other. Joined, they must share no name. */
const MODULES = ["dom.js", "transport.js", "replay/timeline.js", "replay/scene.js", "replay/player.js"];

/** A report as its file has it, without what an answer adds. @param {ReportedBattle & Partial<ReportedBattleAnswer>} answer */
function stored(answer) {
  const { round_name, shields, warnings, ...report } = answer;
  // A file whose readings were not tried has no such key.
  return JSON.stringify({ ...report, readings: report.readings ?? undefined });
}

/** @param {ReportedBattle} report @param {string[]} notes */
async function standalone(report, notes) {
  const [style, ...modules] = await Promise.all(
    ["style.css", ...MODULES].map(async (name) => (await fetch(name)).text()),
  );
  const code = modules.join("\n").replace(/^import [^;]*;$|^export /gm, "");
  // With no `<` in it, no name can end the script.
  const data = JSON.stringify(JSON.stringify([report, notes])).replaceAll("<", "\\u003c");
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>A battle, replayed</title><style>${style}</style><main></main>
<script type="module">${code}\ndocument.querySelector("main").append(player(...JSON.parse(${data}), []));</script></html>`;
}

/** @param {ReportedBattle} report @param {string[]} notes What the player should know about it. */
export function openReplay(report, notes = []) {
  const dialog = h("dialog", { ariaLabel: "Replay", onclose: () => dialog.remove() });
  const actions = [
    button("Save as a page", async () => download("replay.html", await standalone(report, notes))),
    button("Save the report", () => download("report.json", stored(report))),
    button("Close", () => dialog.close()),
  ];
  dialog.append(player(report, notes, actions));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  dialog.querySelector("button.primary")?.closest("button")?.focus({ preventScroll: true });
}
