// Names for fields and for the few words that no ruleset's glossary has.

import { t } from "./language.js";

/** @import { View } from "../types.js" */

/** @type {Record<string, [string, string]>} */
const LABELS = {
  gm: ["GM", "GM"],
  player: ["Player", "プレイヤー"],
  spectator: ["Spectator", "見学者"],
  friendly: ["Friendly", "味方"],
  neutral: ["Neutral", "中立"],
  hostile: ["Hostile", "敵"],
  setup: ["Setting up", "準備中"],
  running: ["Under way", "戦闘中"],
  ended: ["Ended", "終了"],
  closed: ["Closed", "締め済み"],
  active: ["Fighting", "戦闘可能"],
  down: ["Down", "気絶"],
  dead: ["Dead", "死亡"],
  surrendered: ["Surrendered", "降伏"],
  fled: ["Fled", "逃走"],
  "door:open": ["open", "開いている"],
  "door:closed": ["closed", "閉じている"],
  "door:locked": ["locked", "施錠"],
  "door:broken": ["broken", "破壊"],
  fork: ["Fork", "分岐"],
  import: ["Imported", "インポート"],
  dispute: ["Dispute", "異議"],
  ruling: ["Ruling", "裁定"],
  rewind: ["Rewind", "巻き戻し"],
  verdict: ["Verdict", "裁決"],
  upheld: ["The result stands", "結果を維持"],
  overturned: ["Overturned", "結果を覆す"],
  abandon: ["End the action there", "行動を打ち切る"],
  ability: ["Ability", "スキル"],
  action: ["Action", "行動"],
  actor: ["Who acts", "行動する者"],
  amount: ["Amount", "量"],
  at: ["Centre (x y)", "中心 (x y)"],
  cannot_move: ["Cannot move", "移動不可"],
  cells: ["Cells", "マス"],
  charges: ["Charges", "残り回数"],
  combatant: ["Combatant", "参加者"],
  comment: ["What looks wrong", "おかしいと思う点"],
  condition: ["Condition", "状態異常"],
  condition_rounds: ["Rounds that conditions last", "状態異常の残りラウンド"],
  correction: ["Correction", "訂正"],
  count: ["Count", "数"],
  degree: ["Degree", "成功度"],
  disabled: ["Disabled", "行動不能"],
  done_in_round: ["Done in round", "完了ラウンド"],
  door: ["Door", "扉"],
  ends_on_damage: ["Ends on damage", "ダメージで解除"],
  equip: ["Equip", "装備する"],
  failures: ["Failures", "失敗回数"],
  "field:check": ["Skill checked", "判定する技能"],
  "field:free": ["Needs no turn or action", "手番も行動も使わない"],
  height: ["Height", "高さ"],
  hidden: ["Hidden", "非表示"],
  id: ["ID", "ID"],
  item: ["Item", "アイテム"],
  keep: ["Save as the table's content", "卓のデータとして保存"],
  kind: ["Kind", "種類"],
  label: ["Label", "見出し"],
  name: ["Name", "名前"],
  name_ja: ["Japanese name", "日本語名"],
  open_sheets: ["Players see every sheet", "すべてのシートを公開"],
  options: ["Options", "オプション"],
  orders: ["Standing orders, by reaction", "割り込みごとの既定の対応"],
  outcome: ["Outcome", "結果"],
  pc: ["Player character", "PC"],
  power: ["Power", "威力"],
  present: ["Give it (untick to end it)", "付与する（外すと解除）"],
  prompt_deadline_s: ["Seconds to answer a prompt", "確認の制限時間（秒）"],
  reactions: ["Standing order", "割り込みの既定の対応"],
  reason: ["Reason", "理由"],
  remove: ["Take off", "外す"],
  rounds: ["Rounds", "ラウンド数"],
  row: ["Row, for 3 to 12", "出目 3〜12 の値"],
  seat: ["Seat", "席"],
  secret: ["Secret", "シークレット"],
  source: ["Source", "由来"],
  spell: ["Spell", "魔法"],
  stack: ["Items", "アイテム"],
  stat: ["Stat", "対象の値"],
  target: ["Target", "対象"],
  targets: ["Targets", "対象"],
  to: ["Applies to", "対象"],
  to_version: ["Back to #", "戻す先の番号"],
  type: ["Type", "種別"],
  until_round: ["Until round", "終了ラウンド"],
  value: ["Value", "値"],
  weapon: ["Weapon", "武器"],
  width: ["Width", "幅"],
  winner: ["Winner", "勝った側"],
};

/** @param {string} word @param {Map<string, string>} [terms] A ruleset's own, which come first. */
export function label(word, terms) {
  const own = Object.hasOwn(LABELS, word) ? t(...LABELS[word]) : undefined;
  const text = terms?.get(word) ?? own ?? word.replaceAll("_", " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Pick<View, "status" | "round" | "winner">} fight */
export function standing({ status, round, winner }) {
  if (status === "running") return t(`Round ${round}`, `第 ${round} ラウンド`);
  if (!winner) return label(status);
  return `${label(status)} · ${t(`${label(winner)} side won`, `${label(winner)}側の勝利`)}`;
}
