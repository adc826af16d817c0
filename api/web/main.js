// The page: from a link or a remembered token to a table, and from there to a fight.

import { Problem } from "../clients/js/index.js";
import { usePlace } from "./address.js";
import { FightScreen } from "./fight/screen.js";
import { Lobby } from "./lobby/lobby.js";
import { NewTable, Welcome } from "./lobby/welcome.js";
import { forgetSeat, keepForTab, lastToken, sit } from "./session.js";
import { ignoreDoubleClicks } from "./ui/double_clicks.js";
import { Header } from "./ui/header.js";
import { Pending, useLoad } from "./ui/loading.js";
import { html, render } from "./vendor/libraries.js";
import { useLanguage } from "./words/language.js";

/** @import { Place } from "./address.js" */

function App() {
  useLanguage();
  const place = usePlace();
  if (place.admin) return html`<${Header} /><${NewTable} adminToken=${place.admin} />`;
  if (place.tab === "seat") return html`<${Header} /><${Welcome} place=${{}} />`;
  const token = place.token ?? lastToken();
  if (!token) return html`<${Header} /><${Welcome} place=${place} />`;
  return html`<${Seated} key=${token} token=${token} place=${place} />`;
}

/** @param {{token: string, place: Place}} props */
function Seated({ token, place }) {
  keepForTab(token);
  const session = useLoad(() => sit(token), [token]);
  if (session.error instanceof Problem && [401, 403].includes(session.error.status)) {
    forgetSeat(token);
    return html`<${Header} /><${Welcome} place=${place} error=${session.error} />`;
  }
  if (!session.value) return html`<${Header} /><${Pending} of=${session} />`;
  if (!place.fight) return html`<${Lobby} session=${session.value} tab=${place.tab} />`;
  return html`<${FightScreen} key=${place.fight} session=${session.value} place=${place} />`;
}

ignoreDoubleClicks();
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
