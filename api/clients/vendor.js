// `npm run vendor`: bundles what each vendor/libraries.d.ts lists, so that nothing is built at run time.

import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const VENDORED = {
  "api/clients/js/vendor": ["@noble/hashes", "eventsource-parser"],
  "api/clients/owlbear/vendor": ["@owlbear-rodeo/sdk", "events", "immer", "js-base64", "uuid"],
  "api/web/vendor": ["preact", "htm"],
};

function notice(name) {
  const { version, license } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  const file = readdirSync(`node_modules/${name}`).find((each) => each.startsWith("LICENSE"));
  return `/*! ${name} ${version} (${license})\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}*/`;
}

for (const [folder, packages] of Object.entries(VENDORED)) {
  await build({
    stdin: { contents: readFileSync(`${folder}/libraries.d.ts`, "utf8"), resolveDir: ".", loader: "ts" },
    outfile: `${folder}/libraries.js`,
    banner: { js: packages.map(notice).join("\n") },
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
  });
}

// Swagger UI comes already bundled.
const VIEWER = [
  "swagger-ui-bundle.js",
  "swagger-ui-bundle.js.LICENSE.txt",
  "swagger-ui.css",
  "LICENSE",
  "NOTICE",
];
for (const file of VIEWER)
  copyFileSync(`node_modules/swagger-ui-dist/${file}`, `api/web/reference/vendor/${file}`);
