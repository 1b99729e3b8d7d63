// A file that is opened or dropped anywhere goes to the screen that it is for. One that is for none replaces nothing.

import { ask, textOf } from "./api.js";
import { openField, openGame } from "./atc/screen.js";
import { openPasted, openScenario } from "./battle/open.js";
import { openCampaign } from "./campaign/open.js";
import { openSave } from "./openttd/advice.js";
import { openRoute } from "./openttd/calculators.js";
import { openReport } from "./replay/screen.js";

/** A file shows its kind within so many bytes. */
const HEAD_BYTES = 200;

/** Whether a TOML text has one of these keys or tables at the start of a line. @param {string} text @param {string} keys */
function has(text, keys) {
  return new RegExp(`^[\\s["]*(${keys})["\\s]*[\\].=]`, "im").test(text);
}

/** @param {File} file */
export async function openFile(file) {
  const head = await textOf(file.slice(0, HEAD_BYTES));
  if (/^OTT[DNXZS]/.test(head) || /\.sav$/i.test(file.name)) return openSave(file);
  if (head.includes("theorycraft-battle-report")) return openReport(file);
  if (head.includes("theorycraft-atc-replay")) return openGame(file);

  const text = await textOf(file);
  if (has(text, "players")) return openCampaign(text);
  if (has(text, "attacker|defender") && !/^\s*[{[]\s*["{]/.test(text)) return openScenario(text);
  if (has(text, "vehicles?|stops|line")) return openRoute(text);
  if (has(text, "newplane")) return openField(file.name, text);
  if (!/\.toml$/i.test(file.name)) return openPasted(text);
  await ask("battle/read", { scenario: text });
  throw {
    code: "wrong_file",
    message: `“${file.name}” is not a battle, a campaign or a route, so nothing was changed.`,
  };
}
