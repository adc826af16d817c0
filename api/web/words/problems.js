// What went wrong, in the reader's language. The server words its own refusals.

import { Problem } from "../../clients/js/index.js";
import { t } from "./language.js";

/** @param {unknown} error @returns {{summary: string, detail: string, rule: string | null}} */
export function describe(error) {
  const detail = error instanceof Error ? error.message : String(error);
  if (!(error instanceof Problem)) return { summary: detail, detail: "", rule: null };
  // These two are the client's own codes, and their details are technical.
  if (error.code === "unreachable" || error.code === "http_error") {
    return { summary: t("The server cannot be reached."), detail, rule: null };
  }
  return { summary: detail, detail: "", rule: error.rule };
}
