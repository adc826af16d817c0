// The way in: a remembered seat, a pasted link, or the operator's link that makes a table.

import { Problem } from "../../clients/js/index.js";
import { go } from "../address.js";
import { Labelled, TextInput } from "../forms/inputs.js";
import { connect, forgetSeat, knownSeats } from "../session.js";
import { Form } from "../ui/dialog.js";
import { ProblemText } from "../ui/notices.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";

/** @import { Place } from "../address.js" */

function Title() {
  return html`<h1><span lang="ja">乱戦</span> Ransen</h1>
    <p class="muted">${t("A referee for tabletop fights, whose every roll can be checked.")}</p>`;
}

/** @param {{place: Place, error?: unknown}} props */
export function Welcome({ place, error }) {
  const [text, setText] = useState("");
  const [seats, setSeats] = useState(knownSeats);
  async function enter() {
    const [token, linked] = text.trim().split("#");
    if (linked) return go(Object.fromEntries(new URLSearchParams(linked)));
    await connect(token)
      .me()
      .catch((failure) => failure instanceof Problem && Promise.reject(failure));
    go({ fight: place.fight, at: place.at, token });
  }
  /** @param {string} token */
  function forget(token) {
    forgetSeat(token);
    setSeats(knownSeats());
  }
  return html`<main class="welcome">
    <${Title} />
    <${ProblemText} error=${error} />
    <ul class="list">
      ${seats.map(
        ({ token, name, role, tableName }) => html`<li key=${token}>
        <button class="quiet grow" onClick=${() => go({ fight: place.fight, at: place.at, token })}>
          <strong>${tableName}</strong> ${name} <span class="tag">${label(role)}</span>
        </button>
        <button class="quiet small" onClick=${() => forget(token)}>${t("Forget")}</button>
      </li>`,
      )}
    </ul>
    <${Form} action=${t("Take your seat")} onSubmit=${enter}>
      <${Labelled} label=${t("The link or token from your GM")}>
        <${TextInput} required value=${text} onChange=${setText} />
      <//>
    <//>
    <p class="muted">
      ${t("Is this your server? For a link that makes a table, run ")}
      <code>ransen token --link</code>
    </p>
    <p><a href="docs">${t("API reference")}</a></p>
  </main>`;
}

/** @param {{adminToken: string}} props */
export function NewTable({ adminToken }) {
  const [name, setName] = useState("");
  async function create() {
    go({ token: (await connect(adminToken).createTable(name)).gm_token });
  }
  return html`<main class="welcome">
    <${Title} />
    <${Form} action=${t("Create the table")} onSubmit=${create}>
      <p>${t("A table holds your group's seats, sheets and fights. You will be its GM.")}</p>
      <${Labelled} label=${t("Name of the table")}>
        <${TextInput} required autofocus maxlength="200" value=${name} onChange=${setName} />
      <//>
    <//>
  </main>`;
}
