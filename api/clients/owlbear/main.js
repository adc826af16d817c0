// The extension's one page: it waits for Owlbear Rodeo, and then shows the session.

import { ignoreDoubleClicks } from "../../web/ui/double_clicks.js";
import { html, render } from "../../web/vendor/libraries.js";
import { Panel } from "./panel.js";
import { Session } from "./session.js";
import { OBR } from "./vendor/libraries.js";
import { language, words } from "./words.js";

document.documentElement.lang = language;
ignoreDoubleClicks();

if (OBR.isAvailable) {
  OBR.onReady(() => {
    const session = new Session(() => render(html`<${Panel} session=${session} />`, document.body));
    session.start();
  });
} else {
  const manifest = new URL("manifest.json", location.href).href;
  render(html`<p>${words.install}</p><p><code>${manifest}</code></p>`, document.body);
}
