// Shows /openapi.json in Swagger UI. It is served as /docs, so the URL is relative to the server's root.

/** @type {any} */ (globalThis).SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  filter: true,
  // By default it sends the document's address to a validator on the web.
  validatorUrl: null,
});
