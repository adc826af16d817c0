// A typed client for Ransen, for browsers and Node.js.

export { Fight } from "./fight.js";
export { Ransen } from "./ransen.js";
export { Table } from "./table.js";
export { Problem } from "./transport.js";
export * from "./types.js";
export { verify } from "./verify.js";
