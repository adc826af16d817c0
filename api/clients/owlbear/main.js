// The extension's one page: it waits for Owlbear Rodeo, and then shows the session.

import { ignoreDoubleClicks } from "../../web/ui/double_clicks.js";
import { html, render } from "../../web/vendor/libraries.js";
import { language, t } from "../../web/words/language.js";
import { Panel } from "./panel.js";
import { Session } from "./session.js";
import { OBR } from "./vendor/libraries.js";

document.documentElement.lang = language();
ignoreDoubleClicks();

if (OBR.isAvailable) {
  OBR.onReady(() => {
    const session = new Session(() => render(html`<${Panel} session=${session} />`, document.body));
    session.start();
  });
} else {
  const manifest = new URL("manifest.json", location.href).href;
  render(
    html`<p>${t("This is an extension for Owlbear Rodeo. Add it there as a custom extension, with this link:")}</p><p><code>${manifest}</code></p>`,
    document.body,
  );
}
