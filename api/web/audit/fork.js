// Marking a fork, so that nobody takes it for the real fight; and sharing one with the table.

import { fragment } from "../address.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { useLoad } from "../ui/loading.js";
import { html } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Scene } from "../types.js" */

/** @param {{scene: Scene}} props */
export function ForkBanner({ scene: { fight } }) {
  const { value, reload } = useLoad(() => fight.origin(), [fight]);
  if (!value?.parent) return null;
  const warning = t("Everyone at the table will see this fork, with all that was tried in it, for good.");
  const share = () => confirmFirst(t("Share with the table"), warning, () => fight.share().then(reload));
  return html`<p class="fork">
    <strong>${value.shared ? t("This is a fork, not the real fight.") : t("This is a fork. Only GMs see it.")}</strong>
    <a href=${fragment({ fight: value.parent })}>${t("To the original")}</a>
    ${!value.shared && button(t("Share with the table"), share, "small")}
  </p>`;
}
