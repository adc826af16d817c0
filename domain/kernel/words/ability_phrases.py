"""The sentences of the events that abilities make."""

from ransen.domain.kernel.base.glossary import Words

PHRASES = {
    "AbilityDeclared": (
        Words("{combatant} declares {ability:name}.", "{combatant}は{ability:name}を宣言する。"),
        Words("Rank {rank}.", "ランク{rank}。"),
    ),
    "AbilityTriggered": (
        Words("{ability:name} of {combatant/part} takes effect.", "{combatant/part}の{ability:name}が発動。"),
        Words("Aimed at {target}.", "対象は{target}。"),
        Words("{~}Its moment: {on}.", "{~}タイミング：{on}。"),
    ),
    "AbilityOffered": (
        Words("{combatant} may use {ability:name}.", "{combatant}は{ability:name}を使える。"),
        Words("The roll: {check:term}.", "判定：{check:term}。"),
        Words("The dice show {faces}, for {amount}.", "出目は{faces}、達成値{amount}。"),
        Words(
            "They would become {inferred.faces}, for {inferred.total}.",
            "使うと出目は{inferred.faces}、達成値{inferred.total}になる。",
        ),
        Words("{!faces}It stands at {amount}.", "{!faces}現在の値は{amount}。"),
        Words("{~}Its moment: {on}.", "{~}タイミング：{on}。"),
    ),
    "AbilitySkipped": (
        Words(
            "{~}{ability:name} of {combatant} does not apply: {why:term}.",
            "{~}{combatant}の{ability:name}は働かない（{why:term}）。",
        ),
    ),
    "Unaffected": (
        Words("{combatant} is not affected.", "{combatant}には効果がない。"),
        Words(
            "{~}It does not meet the condition of {ability:name}.",
            "{~}{ability:name}の条件を満たしていない。",
        ),
    ),
    "Reminded": (
        Words("Reminder for {combatant}: {ability:name}.", "{combatant}の{ability:name}を確認。"),
        Words("{text}", "{text}"),
    ),
    "DiceChanged": (
        Words("The dice {before} become {faces}.", "出目{before}が{faces}になる。"),
        Words("Total {total}.", "達成値{total}。"),
    ),
    "Redirected": (
        Words(
            "{combatant} takes it in place of {instead_of}.", "{instead_of}の代わりに{combatant}が受ける。"
        ),
    ),
    "Cancelled": (
        Words(
            "{ability:name} stops it from reaching {combatant}.",
            "{ability:name}により、{combatant}には及ばない。",
        ),
    ),
    "ActionGranted": (
        Words(
            "{combatant} gains one more action from {ability:name}.",
            "{combatant}は{ability:name}で行動を1回得る。",
        ),
        Words("{~}It is for: {tags:term}.", "{~}使える行動：{tags:term}。"),
    ),
    "GrantSpent": (
        Words(
            "{~}{combatant} takes the action from {ability:name}.",
            "{~}{combatant}は{ability:name}で得た行動を使う。",
        ),
    ),
    # The use itself has a sentence, and the sheet shows how many are left.
    "UseCounted": (),
    "EffectAttached": (
        Words(
            "{!brief}{combatant/effect.part} comes under {effect.ability:name}.",
            "{!brief}{combatant/effect.part}に{effect.ability:name}の効果がかかる。",
        ),
        Words("{~}It ends in round {effect.until_round}.", "{~}第{effect.until_round}ラウンドに切れる。"),
        Words("{~}Uses: {effect.uses}.", "{~}残り{effect.uses}回。"),
        Words(
            "{~}{?brief}{effect.ability:name} holds for this action.",
            "{~}{?brief}この行動の間、{effect.ability:name}が働く。",
        ),
    ),
    "EffectUsed": (Words("{~}Uses left of {ability:name}: {uses}.", "{~}{ability:name}は残り{uses}回。"),),
    "EffectEnded": (
        Words(
            "{!brief}{ability:name} on {combatant} ends: {why:term}.",
            "{!brief}{combatant}の{ability:name}の効果が切れる（{why:term}）。",
        ),
    ),
    "CounterChanged": (
        Words("{combatant}: {name} {before} → {value}.", "{combatant}：{name} {before}→{value}。"),
    ),
    "ResourceAdjusted": (
        Words(
            "{combatant} changes its own {resource:name} by {amount:signed}.",
            "{combatant}は自分で{resource:name}を{amount:signed}する。",
        ),
        Words("Note: {note}", "メモ：{note}"),
    ),
}
