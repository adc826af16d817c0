// Contesting a commit.

import { ask } from "../forms/ask.js";
import { sceneHints } from "../forms/hints.js";
import { formOf } from "../gm/commands.js";
import { t } from "../words/language.js";

/** @import { Scene } from "../types.js" */

/** @param {Scene} scene @param {number} version */
export function raiseDispute(scene, version) {
  return ask({
    title: t("Dispute #{version}", { version }),
    help: t("Everyone sees this, and the GM's verdict. Play goes on meanwhile."),
    action: t("Raise the dispute"),
    schema: formOf(scene, "RaiseDispute", ["version"]),
    hints: sceneHints(scene),
    submit: (fields) => scene.send({ ...fields, type: "RaiseDispute", version }),
  });
}
