// Who sits at the table, and the links that seat them.

import { linkTo } from "../address.js";
import { Labelled, Select, TextInput } from "../forms/inputs.js";
import { button } from "../ui/button.js";
import { confirmFirst, Form, openDialog } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { Copyable } from "../ui/sharing.js";
import { html, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";
import { DiceBots, loadDiceBots } from "./dice_bots.js";

/** @import { Role, Seat, Session } from "../types.js" */

const ONLY_HERE = /^(localhost|127\..*|\[::1\])$/;

/** @param {string} link */
function warnIfLocal(link) {
  if (!ONLY_HERE.test(new URL(link).hostname)) return null;
  return html`<p class="callout">
    ${t("It works only on this computer. For other people, start the server with ")}
    <code>--public-url</code>
  </p>`;
}

/** @param {Session} session @param {string} name @param {string} token @param {string} [fight] */
export function showInvitation(session, name, token, fight) {
  const link = linkTo(session, { token, fight });
  const body = html`<p>${t("Whoever opens this link takes the seat, so keep it private. A lost one can be replaced.")}</p>
    <${Copyable} text=${link} />
    ${warnIfLocal(link)}`;
  return openDialog(t("Link for {name}", { name }), () => body);
}

/** @param {{session: Session, fight?: string}} props */
export function Seats({ session, fight }) {
  const seats = useLoad(() => Promise.all([session.table.seats(), loadDiceBots(session)]), []);
  const [all, bots] = seats.value ?? [[], []];
  const people = all.filter(({ id }) => !bots.some((bot) => bot.id === id));
  const [name, setName] = useState("");
  const [role, setRole] = useState(/** @type {Role} */ ("player"));
  async function invite() {
    const { token } = await session.table.addSeat(name, role);
    setName("");
    seats.reload();
    showInvitation(session, name, token, fight);
  }
  const roles = ["player", "spectator", "gm"].map((value) => ({ value, label: label(value) }));
  return html`${!seats.value && html`<${Pending} of=${seats} />`}
    <ul class="list">
      ${people.map(
        (seat) => html`<li key=${seat.id}>
        <span class="grow">${seat.name} <span class="tag">${label(seat.role)}</span></span>
        ${uses(session, seat, seats.reload, fight)}
      </li>`,
      )}
    </ul>
    <${Form} action=${t("Make a link")} onSubmit=${invite}>
      <h3>${t("Invite someone")}</h3>
      <div class="fields pairs">
        <${Labelled} label=${label("name")}><${TextInput} required maxlength="200" value=${name}
          onChange=${setName} /><//>
        <${Labelled} label=${t("Role")}><${Select} choices=${roles} value=${role}
          onChange=${setRole} /><//>
      </div>
    <//>
    ${!fight && html`<${DiceBots} session=${session} bots=${bots} onChange=${seats.reload} warn=${warnIfLocal} />`}`;
}

/** @param {Session} session @param {Seat} seat @param {() => void} onChange @param {string} [fight] */
function uses(session, { id, name }, onChange, fight) {
  if (id === session.me.seat) {
    return button(t("My link"), () => showInvitation(session, name, session.token), "small");
  }
  const warning = t("The link that {name} has stops working.", { name });
  const [renew, remove] = [t("New link"), t("Remove")];
  async function reissue() {
    showInvitation(session, name, (await session.table.reissueToken(id)).token, fight);
  }
  return [
    button(renew, () => confirmFirst(renew, warning, reissue), "small"),
    button(
      remove,
      () => confirmFirst(remove, warning, () => session.table.removeSeat(id).then(onChange)),
      "small quiet",
    ),
  ];
}
