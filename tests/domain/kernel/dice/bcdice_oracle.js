// Rolls each [system, formula, faces] of standard input with npm's BCDice, on those faces.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { DynamicLoader } = createRequire(import.meta.url)("bcdice");

const loader = new DynamicLoader();
const results = [];
for (const [id, formula, faces] of JSON.parse(readFileSync(0, "utf8"))) {
  const System = await loader.dynamicLoad(id);
  const system = new System(formula);
  let used = 0;
  system.randomizer.$random = (sides) => (((faces[used++] ?? 1) - 1) % sides) + 1;
  const result = system.eval();
  results.push(result && { ...result, used });
}
process.stdout.write(JSON.stringify(results));
