// Shows /openapi.json in Swagger UI. It is served as /docs, so the URL is relative to the server's root.

// Swagger UI's resolver for OpenAPI 3.1 takes seconds over the union of all commands. Its resolver for 3.0
// gives the same result here, since every reference is a plain pointer into the one document.
const quickResolving = (/** @type {any} */ system) => {
  const { resolveSubtree } = system.fn;
  /** @type {(document: object, ...rest: unknown[]) => unknown} */
  const asVersion30 = (document, ...rest) => resolveSubtree({ ...document, openapi: "3.0.3" }, ...rest);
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
