// Shows /openapi.json in Swagger UI. It is served as /docs, so the URL is relative to the server's root.

// Swagger UI copies a schema into every place that refers to it, and redraws them all on each click.
// So it follows only this many references in a row, and then names the schema to look up.
const MAX_DEPTH = 3;
const REFERENCE = /"#\/components\/schemas\/([^"/]+)"/g;

/** The document, with stand-ins for the schemas that are far from `path`. @param {any} document @param {string[]} path */
function nearTo(document, path) {
  const { schemas } = document.components;
  const near = new Set(path[0] === "components" ? [path[2]] : []);
  let reached = [path.reduce((part, key) => part?.[key], document)];
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const names = [...JSON.stringify(reached).matchAll(REFERENCE)].map(([, name]) => name);
    reached = [...new Set(names)].filter((name) => !near.has(name)).map((name) => schemas[name]);
    for (const name of names) near.add(name);
  }
  const standIn = (/** @type {string} */ name) => ({
    title: name,
    description: `See ${name} under Schemas.`,
  });
  const kept = Object.entries(schemas).map(([name, schema]) => [
    name,
    near.has(name) ? schema : standIn(name),
  ]);
  return { ...document, components: { ...document.components, schemas: Object.fromEntries(kept) } };
}

// Swagger UI's resolver for OpenAPI 3.1 takes seconds over the union of all commands. Its resolver for 3.0
// gives the same result here, since every reference is a plain pointer into the one document.
const quickResolving = (/** @type {any} */ system) => {
  const { resolveSubtree } = system.fn;
  /** @type {(document: object, path: string[], ...rest: unknown[]) => unknown} */
  const asVersion30 = (document, path, ...rest) =>
    resolveSubtree({ ...nearTo(document, path), openapi: "3.0.3" }, path, ...rest);
  return { fn: { resolveSubtree: asVersion30 } };
};

/** @type {any} */ (globalThis).SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  filter: true,
  plugins: [quickResolving],
  // By default it sends the document's address to a validator on the web.
  validatorUrl: null,
});
