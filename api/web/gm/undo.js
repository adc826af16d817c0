// The Undo button. The server decides which commit it takes back.

import { t } from "../words/language.js";

/** @import { Scene } from "../types.js" */

/** It is refused if play has moved on, so it never takes back something unseen. @param {Scene} scene */
export function undo({ head, send }) {
  return send({ type: "Undo", reason: t("Taken back") }, head.version);
}
