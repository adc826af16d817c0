// Addresses at which a chat that takes a custom BCDice server can play at this table.

import { Labelled, TextInput } from "../forms/inputs.js";
import { button } from "../ui/button.js";
import { confirmFirst, Form, openDialog } from "../ui/dialog.js";
import { Copyable } from "../ui/sharing.js";
import { html, useState } from "../vendor/libraries.js";
import { language, t } from "../words/language.js";

/** @import { Markup, Session } from "../types.js" */
/** @typedef {{id: string, name: string}} DiceBot */

/** @param {Session} session @returns {Promise<DiceBot[]>} */
export async function loadDiceBots({ table }) {
  return (await table.transport.json("GET", `${table.path}/dice-bots`)).dice_bots;
}

/** @param {{session: Session, bots: DiceBot[], onChange: () => void, warn: (url: string) => Markup}} props */
export function DiceBots({ session: { table }, bots, onChange, warn }) {
  const [name, setName] = useState("");
  const path = `${table.path}/dice-bots`;
  async function create() {
    const { url } = await table.transport.json("POST", path, { json: { name, lang: language() } });
    setName("");
    onChange();
    const body = html`<p>${t("Give the chat this as its BCDice-API address, and choose the game system Ransen. Whoever has it can act for any player, and it is shown only now.")}</p>
      <${Copyable} text=${url} />${warn(url)}`;
    openDialog(t("Address for {name}", { name }), () => body);
  }
  /** @param {DiceBot} bot */
  function revoke({ id, name }) {
    const remove = () => table.transport.json("DELETE", `${path}/${id}`).then(onChange);
    return confirmFirst(t("Revoke"), t("The address that {name} has stops working.", { name }), remove);
  }
  return html`<h3>${t("Play from a chat")}</h3>
    <p class="muted">${t("A chat that takes a custom BCDice server, such as Yutochat, can command the players' combatants. Hand those who have no seat to the chat's own.")}</p>
    <ul class="list">
      ${bots.map(
        (bot) => html`<li key=${bot.id}>
        <span class="grow">${bot.name}</span>${button(t("Revoke"), () => revoke(bot), "small quiet")}
      </li>`,
      )}
    </ul>
    <${Form} action=${t("Make an address")} onSubmit=${create}>
      <${Labelled} label=${t("Name of the chat")}><${TextInput} required maxlength="200" value=${name}
        onChange=${setName} /><//>
    <//>`;
}
