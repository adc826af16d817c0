// `npm run vendor`: bundles what each vendor/libraries.d.ts lists, so that nothing is built at run time.

import { readFileSync } from "node:fs";
import { build } from "esbuild";

const VENDORED = {
  "api/clients/js/vendor": ["@noble/hashes", "eventsource-parser"],
  "api/web/vendor": ["preact", "htm"],
};

function notice(name) {
  const { version, license } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  return `/*! ${name} ${version} (${license})\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}*/`;
}

for (const [folder, packages] of Object.entries(VENDORED)) {
  await build({
    stdin: { contents: readFileSync(`${folder}/libraries.d.ts`, "utf8"), resolveDir: "." },
    outfile: `${folder}/libraries.js`,
    banner: { js: packages.map(notice).join("\n") },
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
  });
}
