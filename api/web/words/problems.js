// What went wrong, in the reader's language. The server's own detail is English, and is always shown.

import { Problem } from "../../clients/js/index.js";
import { t } from "./language.js";

/** @type {Record<number, [string, string]>} */
const BY_STATUS = {
  0: ["The server cannot be reached.", "サーバーに接続できません。"],
  400: ["Something in that is not valid.", "入力内容に誤りがあります。"],
  401: [
    "This link does not work. Ask your GM for a new one.",
    "このリンクは無効です。GM に新しいリンクをもらってください。",
  ],
  403: ["Your seat may not do that.", "この席ではその操作はできません。"],
  404: ["That is not at this table.", "この卓には見つかりません。"],
  409: [
    "The fight moved on first. Look again, then repeat it.",
    "先に盤面が変わりました。確認してからもう一度どうぞ。",
  ],
  413: ["That is too large.", "サイズが大きすぎます。"],
  422: ["That is not allowed.", "その操作はできません。"],
  429: ["Too many requests. Wait a moment.", "リクエストが多すぎます。少し待ってください。"],
  503: ["The server is busy. Try again shortly.", "サーバーが混み合っています。少し待ってからどうぞ。"],
};

/** @param {unknown} error @returns {{summary: string, detail: string, rule: string | null}} */
export function describe(error) {
  const detail = error instanceof Error ? error.message : String(error);
  if (!(error instanceof Problem)) return { summary: detail, detail: "", rule: null };
  const words = BY_STATUS[error.status] ?? ["Something went wrong.", "問題が発生しました。"];
  return { summary: t(...words), detail, rule: error.rule };
}
