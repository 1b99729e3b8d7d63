// A replay as one HTML file, which plays with no server and no network.

import { fetched } from "../api.js";

const ROOT = new URL("..", import.meta.url);
const STYLES = ["page", "controls", "replay"];
const IMPORT = /^(import [^;]*? from )"(\.[^"]+)";$/gm;

/** Puts a module and all that it imports into an import map. @param {string} name @param {Record<string, string>} imports */
async function embed(name, imports) {
  if (name in imports) return;
  imports[name] = "";
  const address = new URL(name, ROOT);
  /** @type {string[]} */
  const needed = [];
  const code = (await (await fetched(address)).text()).replace(IMPORT, (_, start, relative) => {
    needed.push(new URL(relative, address).href.slice(ROOT.href.length));
    return `${start}"${needed.at(-1)}";`;
  });
  imports[name] = `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;
  await Promise.all(needed.map((other) => embed(other, imports)));
}

/** @param {import("../../types/questions.js").ReportedBattle} report @param {string[]} notes */
export async function standalone(report, notes) {
  /** @type {Record<string, string>} */
  const imports = {};
  await embed("replay/player.js", imports);
  const styles = await Promise.all(
    STYLES.map(async (name) => (await fetched(new URL(`style/${name}.css`, ROOT))).text()),
  );
  // With no `<` in it, no name can end the script.
  const props = JSON.stringify(JSON.stringify({ report, notes, actions: [] })).replaceAll("<", "\\u003c");
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'">
<title>A battle, replayed by theorycraft</title><style>${styles.join("")}</style><main></main>
<script type="importmap">${JSON.stringify({ imports })}</script>
<script type="module">import { Player } from "replay/player.js"; import { createElement, render } from "vendor/preact.js";
render(createElement(Player, JSON.parse(${props})), document.querySelector("main"));</script></html>`;
}
