// Bundles each library in page/vendor/ from the list of exports that also gives it its types.

import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const FOLDER = "page/vendor";
const notice = "/* Bundled by vendor.js. Do not edit. NOTICE has its authors and licence. */";

for (const list of readdirSync(FOLDER).filter((name) => name.endsWith(".d.ts"))) {
  await build({
    stdin: { contents: readFileSync(`${FOLDER}/${list}`, "utf8"), loader: "ts", resolveDir: "." },
    outfile: `${FOLDER}/${list.replace(".d.ts", ".js")}`,
    bundle: true,
    minify: true,
    format: "esm",
    banner: { js: notice, css: notice },
  });
}
