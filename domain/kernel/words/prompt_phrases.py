"""The sentences for events about prompts and reactions."""

from ransen.domain.kernel.base.glossary import Words

PHRASES = {
    "PromptOpened": (
        Words(
            "{!prompt.kind=roll}{combatant} is offered a reaction: {prompt.kind:term}.",
            "{!prompt.kind=roll}{combatant}に「{prompt.kind:term}」を行うか確認中。",
        ),
        Words(
            "Waiting for the GM's {prompt.roll.count}D{prompt.roll.sides} for {prompt.roll.purpose:term}.",
            "GMの{prompt.roll.count}D{prompt.roll.sides}（{prompt.roll.purpose:term}）を待っています。",
        ),
        Words(
            "{?prompt.kind=roll}{!prompt.roll}Waiting for the GM to roll for {combatant}.",
            "{?prompt.kind=roll}{!prompt.roll}GMが{combatant}のダイスを振るのを待っています。",
        ),
    ),
    "PromptClosed": (
        Words(
            "{~}{?ending=answered}{!kind=roll}{combatant} takes the reaction: {kind:term}.",
            "{~}{?ending=answered}{!kind=roll}{combatant}は「{kind:term}」を選んだ。",
        ),
        Words(
            "{~}{?ending=answered}{?kind=roll}The GM gives the dice.",
            "{~}{?ending=answered}{?kind=roll}GMが出目を入力。",
        ),
        Words(
            "{?ending=declined}{combatant} was offered {kind:term}, and declines.",
            "{?ending=declined}{combatant}は「{kind:term}」を見送った。",
        ),
        Words(
            "{?ending=expired}{combatant} did not answer in time, so {kind:term} is taken by default.",
            "{?ending=expired}{combatant}は時間内に答えず、既定どおり「{kind:term}」を行う。",
        ),
        Words(
            "{?ending=cancelled}The GM cancels the prompt of {combatant}: {kind:term}.",
            "{?ending=cancelled}GMが{combatant}への確認（{kind:term}）を取り消した。",
        ),
        Words(
            "{?ending=lapsed}{!kind=roll}{combatant} can no longer take the reaction: {kind:term}.",
            "{?ending=lapsed}{!kind=roll}{combatant}は「{kind:term}」を行えなくなった。",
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
