"""The sentences for events about prompts and reactions."""

from ransen.domain.kernel.base.glossary import Words

PHRASES = {
    "PromptOpened": (
        Words(
            "{?prompt.kind=claim}Waiting for the GM to approve it.",
            "{?prompt.kind=claim}GM の承認を待っています。",
        ),
        Words(
            "{!prompt.kind=roll}{!prompt.kind=claim}{combatant} is offered a reaction: {prompt.kind:term}.",
            "{!prompt.kind=roll}{!prompt.kind=claim}{combatant}に「{prompt.kind:term}」を行うか確認中。",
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
        Words(
            "{~}{?ending=answered}{!kind=roll}{!kind=claim}{combatant} takes the reaction: {kind:term}.",
            "{~}{?ending=answered}{!kind=roll}{!kind=claim}{combatant}は「{kind:term}」を選んだ。",
        ),
        Words(
            "{~}{?ending=answered}{?kind=roll}The dice for {combatant} are given.",
            "{~}{?ending=answered}{?kind=roll}{combatant}の出目が入力された。",
        ),
        Words(
            "{?ending=declined}{!kind=claim}{combatant} was offered {kind:term}, and declines.",
            "{?ending=declined}{!kind=claim}{combatant}は「{kind:term}」を見送った。",
        ),
        Words(
            "{?ending=expired}{!kind=claim}{combatant} did not answer in time, "
            "so {kind:term} is taken by default.",
            "{?ending=expired}{!kind=claim}{combatant}は時間内に答えず、既定どおり「{kind:term}」を行う。",
        ),
        Words(
            "{?ending=cancelled}The GM cancels the prompt of {combatant}: {kind:term}.",
            "{?ending=cancelled}GMが{combatant}への確認（{kind:term}）を取り消した。",
        ),
        Words(
            "{?ending=lapsed}{!kind=roll}{!kind=claim}{combatant} can no longer take the reaction: "
            "{kind:term}.",
            "{?ending=lapsed}{!kind=roll}{!kind=claim}{combatant}は「{kind:term}」を行えなくなった。",
        ),
        Words(
            "{~}{?ending=lapsed}{?kind=roll}The roll for {combatant} is no longer needed.",
            "{~}{?ending=lapsed}{?kind=roll}{combatant}のダイスは不要になった。",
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
