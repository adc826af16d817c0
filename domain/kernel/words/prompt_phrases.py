"""The sentences for events about prompts and reactions."""

from ransen.domain.kernel.base.glossary import Words

# The kinds of prompt that are not a reaction with a name of its own, such as Evade.
_REACTION = "{!kind=roll}{!kind=claim}{!kind=ability}"
_UNNAMED_ABILITY = "{?kind=ability}{!inferred.ability}"


def _when(guards: str, en: str, ja: str) -> Words:
    return Words(guards + en, guards + ja)


PHRASES = {
    "PromptOpened": (
        Words(
            "{?prompt.kind=claim}Waiting for the GM to approve it.",
            "{?prompt.kind=claim}GM の承認を待っています。",
        ),
        _when(
            "{!prompt.kind=roll}{!prompt.kind=claim}{!prompt.kind=ability}",
            "{combatant} is offered a reaction: {prompt.kind:term}.",
            "{combatant}に「{prompt.kind:term}」を行うか確認中。",
        ),
        # `AbilityOffered` names the ability, to a reader who may know it.
        _when(
            "{?prompt.kind=ability}{!prompt.ability}",
            "{combatant} may use an ability.",
            "{combatant}は能力を使える。",
        ),
        Words(
            "Waiting for {combatant}'s {prompt.roll.count}D{prompt.roll.sides} "
            "for {prompt.roll.purpose:term}.",
            "{combatant}の{prompt.roll.count}D{prompt.roll.sides}（{prompt.roll.purpose:term}）を待っています。",
        ),
        Words(
            "{?prompt.kind=roll}{!prompt.roll}Waiting for the GM to roll for {combatant}.",
            "{?prompt.kind=roll}{!prompt.roll}GMが{combatant}のダイスを振るのを待っています。",
        ),
    ),
    "PromptClosed": (
        _when(
            "{~}{?ending=answered}" + _REACTION,
            "{combatant} takes the reaction: {kind:term}.",
            "{combatant}は「{kind:term}」を選んだ。",
        ),
        _when(
            "{~}{?ending=answered}",
            "{combatant} chooses to use {inferred.ability:name}.",
            "{combatant}は{inferred.ability:name}を使うことを選んだ。",
        ),
        _when(
            "{~}{?ending=answered}{?kind=roll}",
            "The dice for {combatant} are given.",
            "{combatant}の出目が入力された。",
        ),
        _when(
            "{?ending=declined}" + _REACTION,
            "{combatant} declines the reaction: {kind:term}.",
            "{combatant}は「{kind:term}」を見送った。",
        ),
        _when(
            "{?ending=declined}",
            "{combatant} does not use {inferred.ability:name}.",
            "{combatant}は{inferred.ability:name}を使わない。",
        ),
        _when(
            "{?ending=declined}" + _UNNAMED_ABILITY,
            "{combatant} does not use the ability.",
            "{combatant}は能力を使わない。",
        ),
        _when(
            "{?ending=expired}{!kind=claim}{!kind=ability}",
            "{combatant} did not answer in time, so {kind:term} is taken by default.",
            "{combatant}は時間内に答えず、既定どおり「{kind:term}」を行う。",
        ),
        _when(
            "{?ending=expired}{?kind=ability}",
            "{combatant} did not answer in time, so the ability is used only if it changes the result.",
            "{combatant}は時間内に答えなかったため、結果が変わる場合だけ能力を使う。",
        ),
        _when(
            "{?ending=cancelled}{!inferred.ability}",
            "The GM cancels the prompt of {combatant}: {kind:term}.",
            "GMが{combatant}への確認（{kind:term}）を取り消した。",
        ),
        _when(
            "{?ending=cancelled}",
            "The GM cancels the prompt of {combatant}: {inferred.ability:name}.",
            "GMが{combatant}への確認（{inferred.ability:name}）を取り消した。",
        ),
        _when(
            "{?ending=lapsed}" + _REACTION,
            "{combatant} can no longer take the reaction: {kind:term}.",
            "{combatant}は「{kind:term}」を行えなくなった。",
        ),
        _when(
            "{?ending=lapsed}{?kind=ability}",
            "{combatant} can no longer use the ability.",
            "{combatant}はその能力を使えなくなった。",
        ),
        _when(
            "{~}{?ending=lapsed}{?kind=roll}",
            "The roll for {combatant} is no longer needed.",
            "{combatant}のダイスは不要になった。",
        ),
    ),
    "ReactionSettled": (
        Words(
            "{~}{?taken}{combatant} was not asked about {kind:term}: the standing order is to take it.",
            "{~}{?taken}{combatant}は設定に従い、確認なしで「{kind:term}」を行う。",
        ),
        Words(
            "{~}{!taken}{combatant} was not offered {kind:term}: {why:term}.",
            "{~}{!taken}{combatant}に「{kind:term}」の機会はなかった：{why:term}。",
        ),
    ),
}
