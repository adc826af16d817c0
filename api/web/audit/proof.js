// The browser's own check of the chain and the dice, and what it does and does not show.

import { button } from "../ui/button.js";
import { copy, save } from "../ui/sharing.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { receiptsOf } from "./receipts.js";

/** @import { Fault, Scene, Verification } from "../types.js" */

const PROGRESS_EVERY = 100;

/** @param {{scene: Scene}} props */
export function Proof({ scene: { fight, head } }) {
  const [result, setResult] = useState(/** @type {Verification | null} */ (null));
  const [reached, setReached] = useState(/** @type {number | null} */ (null));
  async function check() {
    setResult(null);
    setReached(0);
    const progress = (/** @type {number} */ version) => version % PROGRESS_EVERY === 0 && setReached(version);
    setResult(await fight.verify(receiptsOf(fight.id), progress).finally(() => setReached(null)));
  }
  function saveReceipt() {
    const lines = receiptsOf(fight.id).map(({ version, hash }) => `${version} ${hash}\n`);
    const text = [`${head.name} (${fight.id})\n`, "ransen verify FILE --head HASH\n\n", ...lines];
    save(new Blob(text, { type: "text/plain" }), `${head.name} receipt.txt`);
  }
  return html`<div class="row">
      ${button(t("Check in this browser"), check, "primary")}
      ${reached !== null && html`<progress max=${head.version} value=${reached} />`}
    </div>
    <ul class="findings" role="status">${result && findings(result)}</ul>
    <h3>${t("Your receipt")}</h3>
    <p class="muted">${t("This browser keeps the hashes that it sees. Any one of them shows up a later change to the history before it.")}</p>
    <p class="hash">#${head.version} ${head.hash}</p>
    <div class="row">
      ${button(t("Copy the hash"), () => copy(head.hash), "small")}
      ${button(t("Save the receipt"), saveReceipt, "small")}
    </div>`;
}

/** @param {Verification} result */
function findings({ fault, commits, receipts, dice, abandoned = [] }) {
  if (fault) return html`<li class="failed-check">✕ #${fault.version}: ${faultText(fault)}</li>`;
  const passed = [
    t("All {commits} commits follow from one another.", { commits }),
    receipts && t("Hashes kept here, all matching: {receipts}.", { receipts }),
    dice.verified &&
      t("Open dice that come from the committed seed: {verified}.", { verified: dice.verified }),
  ];
  const unchecked = [
    dice.unrevealed &&
      t(
        "Open dice not checked, as their seed is unrevealed: {unrevealed}. Closing the fight or renewing the seed reveals the one in use.",
        { unrevealed: dice.unrevealed },
      ),
    dice.supplied && t("Dice typed in, which nobody can check: {supplied}.", { supplied: dice.supplied }),
    dice.redone && t("Dice kept or changed in a GM's redo: {redone}.", { redone: dice.redone }),
    t(
      "Not checked here: secret dice, and that the rules were applied. “ransen verify” checks those from the full export.",
    ),
  ];
  return [
    ...passed.filter(Boolean).map((text) => html`<li class="held">✓ ${text}</li>`),
    ...abandoned.map(
      ({ version, dice: count }) =>
        html`<li class="failed-check">! ${t(
          "Open dice that can never be checked here: {count}. #{version} replaced their seed without revealing it. Only a fork or an import does that, so check the original fight.",
          { count, version },
        )}</li>`,
    ),
    ...unchecked.filter(Boolean).map((text) => html`<li class="muted">? ${text}</li>`),
  ];
}

/** @param {Fault} fault */
function faultText({ kind }) {
  return {
    gap: t("A commit is missing or out of order."),
    chain: t("Its hash does not follow from the commit before."),
    receipt: t("Its hash is not the one that this browser saw."),
    cut_short: t("The history ends before a commit that this browser saw."),
    seed: t("The dice do not come from the seed that was committed to."),
    die: t("A die is not what the seed gives."),
    die_skipped: t("A die of the seed was skipped or used twice."),
    algorithm: t("This page does not know its dice algorithm."),
  }[kind];
}
