// What went wrong, in the reader's language. The server's own detail is English, and is always shown.

import { Problem } from "../../clients/js/index.js";
import { t } from "./language.js";
import { IN_JAPANESE } from "./refusals.js";

/** @type {Record<number, string>} */
const BY_STATUS = {
  400: "Something in that is not valid.",
  401: "This link does not work. Ask your GM for a new one.",
  403: "Your seat may not do that.",
  404: "That is not at this table.",
  409: "The fight moved on first. Look again, then repeat it.",
  413: "That is too large.",
  422: "That is not allowed.",
  429: "Too many requests. Wait a moment.",
  503: "The server is busy. Try again shortly.",
};

/** @param {unknown} error @returns {{summary: string, detail: string, rule: string | null}} */
export function describe(error) {
  const detail = error instanceof Error ? error.message : String(error);
  if (!(error instanceof Problem)) return { summary: detail, detail: "", rule: null };
  const summary =
    error.code === "unreachable"
      ? t("The server cannot be reached.", "サーバーに接続できません。")
      : t(
          BY_STATUS[error.status] ?? "Something went wrong.",
          IN_JAPANESE[error.code] ?? "問題が発生しました。",
        );
  return { summary, detail, rule: error.rule };
}
