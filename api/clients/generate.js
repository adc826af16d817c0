// `npm run types`: writes js/schema.ts from the server's OpenAPI document.
// `npm run check` and `npm pack` run this first, so the file is never stale and is not kept in git.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import openapiTS, { astToString } from "openapi-typescript";

const RUN = fileURLToPath(new URL("../../run", import.meta.url));
const NOTICE = "// Generated from the server's OpenAPI document by `npm run types`.\n\n";

/** An array of exactly two, such as a cell, becomes a tuple. */
function withPairs(_key, schema) {
  if (schema?.minItems !== 2 || schema.maxItems !== 2 || !schema.items) return schema;
  return { type: "array", prefixItems: [schema.items, schema.items] };
}

const printed = execFileSync("sh", [RUN, "openapi"], { encoding: "utf8", maxBuffer: 2 ** 26 });
const types = await openapiTS(JSON.parse(printed, withPairs));
writeFileSync(new URL("js/schema.ts", import.meta.url), NOTICE + astToString(types));
