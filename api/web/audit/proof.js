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
      ${button(t("Check in this browser", "このブラウザーで検証"), check, "primary")}
      ${reached !== null && html`<progress max=${head.version} value=${reached} />`}
    </div>
    <ul class="findings" role="status">${result && findings(result)}</ul>
    <h3>${t("Your receipt", "あなたの控え")}</h3>
    <p class="muted">${t(
      "This browser keeps the hashes that it sees. Any one of them shows up a later change to the history before it.",
      "このブラウザーは受け取ったハッシュを控えています。どれか 1 つあれば、それ以前の履歴の書き換えを見抜けます。",
    )}</p>
    <p class="hash">#${head.version} ${head.hash}</p>
    <div class="row">
      ${button(t("Copy the hash", "ハッシュをコピー"), () => copy(head.hash), "small")}
      ${button(t("Save the receipt", "控えを保存"), saveReceipt, "small")}
    </div>`;
}

/** @param {Verification} result */
function findings({ fault, commits, receipts, dice }) {
  if (fault) return html`<li class="failed-check">✕ #${fault.version}: ${faultText(fault)}</li>`;
  const held = [
    t(
      `All ${commits} commits follow from one another.`,
      `${commits} 件のコミットすべてがハッシュでつながっています。`,
    ),
    receipts &&
      t(`Hashes kept here, all matching: ${receipts}.`, `控えていたハッシュ ${receipts} 件が一致しました。`),
    dice.verified &&
      t(
        `Open dice that come from the committed seed: ${dice.verified}.`,
        `公開ダイス ${dice.verified} 個は、事前に約束されたシードどおりです。`,
      ),
  ];
  const open = [
    dice.unrevealed &&
      t(
        `Open dice not checked, as their seed is unrevealed: ${dice.unrevealed}. Closing the fight or renewing the seed reveals the one in use.`,
        `公開ダイス ${dice.unrevealed} 個はシードが未公開のため未検証です。使用中のシードは、戦闘を締めるかシードを更新すると公開されます。`,
      ),
    dice.supplied &&
      t(
        `Dice typed in, which nobody can check: ${dice.supplied}.`,
        `手入力のダイス ${dice.supplied} 個は検証できません。`,
      ),
    dice.redone &&
      t(
        `Dice kept or changed in a GM's redo: ${dice.redone}.`,
        `ダイス ${dice.redone} 個は、GM のやり直しで再利用または変更されたものです。`,
      ),
    t(
      "Not checked here: secret dice, and that the rules were applied. “ransen verify” checks those from the full export.",
      "シークレットダイスとルールの適用は、ここでは検証しません。完全なエクスポートを 「ransen verify」にかけると検証できます。",
    ),
  ];
  return [
    ...held.filter(Boolean).map((text) => html`<li class="held">✓ ${text}</li>`),
    ...open.filter(Boolean).map((text) => html`<li class="muted">? ${text}</li>`),
  ];
}

/** @param {Fault} fault */
function faultText({ kind }) {
  return {
    gap: t("A commit is missing or out of order.", "コミットが欠けているか、順序が違います。"),
    chain: t(
      "Its hash does not follow from the commit before.",
      "ハッシュが直前のコミットとつながりません。",
    ),
    receipt: t(
      "Its hash is not the one that this browser saw.",
      "ハッシュが、このブラウザーの控えと違います。",
    ),
    cut_short: t(
      "The history ends before a commit that this browser saw.",
      "控えにあるコミットより前で履歴が終わっています。",
    ),
    seed: t(
      "The dice do not come from the seed that was committed to.",
      "ダイスが、約束されたシードに基づいていません。",
    ),
    die: t("A die is not what the seed gives.", "シードから得られる出目と違うダイスがあります。"),
    die_skipped: t(
      "A die of the seed was skipped or used twice.",
      "シードのダイスが飛ばされたか、二度使われています。",
    ),
    algorithm: t("This page does not know its dice algorithm.", "このページの知らないダイスの方式です。"),
  }[kind];
}
