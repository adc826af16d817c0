// A player's own characters. What they write, import or edit goes to the GM to be accepted.

import { ImportButton } from "../imports/dialog.js";
import { loadRules } from "../rules.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialog.js";
import { Pending, useLoad } from "../ui/loading.js";
import { notify } from "../ui/notices.js";
import { html, useEffect } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { askSheet } from "./editor.js";
import { SheetRow } from "./library.js";
import { shrunk } from "./portraits.js";

/** @import { LibraryEntry, Session, Sheet } from "../types.js" */
/**
 * @typedef {{id: string, seat: string, ruleset: string, sheet: Sheet, has_portrait: boolean,
 *   declined: string | null, removes_portrait: boolean}} Proposal
 */

const ASK_EVERY_MS = 4000;

/** The players' characters that this seat may see, kept up to date. @param {Session} session */
export function useProposals({ ransen, table }) {
  /** @returns {Promise<{proposals: Proposal[], accepted: LibraryEntry[]}>} */
  const read = () => ransen.transport.json("GET", `${table.path}/proposals`);
  const loaded = useLoad(read, []);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || loaded.reload(), ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return loaded;
}

/** @param {Session} session @param {string} ruleset @param {Sheet} sheet @param {Blob | null} [picture] Null removes the portrait. */
export async function propose({ ransen, table }, ruleset, sheet, picture) {
  const bytes = picture && new Uint8Array(await (await shrunk(picture)).arrayBuffer());
  const portrait =
    picture === undefined
      ? undefined
      : btoa(Array.from(bytes ?? [], (byte) => String.fromCharCode(byte)).join(""));
  await ransen.transport.json("POST", `${table.path}/proposals`, {
    json: { ruleset, sheet, portrait },
    repeatable: true,
  });
}

/** @param {Session} session @param {string} ruleset @param {Partial<Sheet>} [sheet] @param {Blob} [portraitFile] */
export async function editOwnSheet(
  session,
  ruleset,
  sheet = { side: "friendly", pc: true },
  portraitFile = undefined,
) {
  return askSheet({
    rules: await loadRules(session, ruleset),
    sheet,
    fixed: ["side"],
    portraitFile,
    action: t("Send to the GM"),
    async keep(typed, picture) {
      const removed = (sheet.portrait || portraitFile) && !typed.portrait && !picture;
      await propose(session, ruleset, { ...typed, side: "friendly" }, removed ? null : picture);
      notify(t("Sent to the GM."));
    },
  });
}

/** @param {{session: Session, ruleset: string}} props */
export function Characters({ session, ruleset }) {
  const loaded = useProposals(session);
  if (!loaded.value) return html`<${Pending} of=${loaded} />`;
  const { proposals, accepted } = loaded.value;
  /** @param {{ruleset: string} & Partial<Proposal>} own */
  async function edit({ ruleset: its, sheet, id, has_portrait: hasPortrait }) {
    const path = `${session.table.path}/proposals/${id}/portrait`;
    await editOwnSheet(
      session,
      its,
      sheet,
      hasPortrait ? await session.ransen.transport.blob(path) : undefined,
    );
    loaded.reload();
  }
  /** @param {Proposal} proposal */
  function withdraw({ id, sheet }) {
    const work = () =>
      session.ransen.transport.json("DELETE", `${session.table.path}/proposals/${id}`).then(loaded.reload);
    return confirmFirst(t("Withdraw"), String(sheet.name || sheet.id), work);
  }
  /** @param {Proposal} proposal */
  const status = ({ declined }) =>
    declined === null
      ? html`<span class="tag">${t("waiting for the GM")}</span>`
      : html`<span class="tag strong">${t("sent back")}</span> ${declined}`;
  const settled = accepted.filter((entry) => !proposals.some((each) => sameCharacter(each, entry)));
  return html`<div class="row">
      <${ImportButton} session=${session} ruleset=${ruleset} onDone=${loaded.reload} />
      ${button(t("New sheet"), () => edit({ ruleset }))}
    </div>
    ${proposals.length + accepted.length === 0 && html`<p class="empty">${t("Drop your character's file here, or write a sheet. The GM then accepts it.")}</p>`}
    <ul class="list">
      ${proposals.map(
        (each) => html`<${SheetRow} key=${each.id} sheet=${each.sheet} note=${status(each)}>
        ${button(t("Edit"), () => edit(each), "small")}${button(t("Withdraw"), () => withdraw(each), "small quiet")}
      <//>`,
      )}
      ${settled.map(
        (
          each,
        ) => html`<${SheetRow} key=${each.id} sheet=${each.sheet} note=${html`<span class="tag">${t("accepted")}</span>`}>
        ${button(t("Edit"), () => edit(each), "small")}
      <//>`,
      )}
    </ul>`;
}

/** @param {Proposal} proposal @param {LibraryEntry} entry */
export function sameCharacter(proposal, entry) {
  return (
    proposal.seat === entry.seat && proposal.ruleset === entry.ruleset && proposal.sheet.id === entry.sheet.id
  );
}
