"""The sentences that tell each Elona event. A number that may be concealed has a sentence of its own."""

from ransen.domain.kernel.base.glossary import Words as W

_DICE = W("Dice {faces}.", "出目{faces}。")
_NEEDED = (
    W("It needed {target_number} or less.", "目標値{target_number}。"),
    W("{~}That is from {modifiers}.", "{~}内訳：{modifiers}。"),
)

_ROUNDS = {
    "Surprised": (W("{combatant} is taken by surprise.", "{combatant}は不意打ちを受けた。"),),
    "RoundStarted": (W("Round {round} begins.", "第{round}ラウンド開始。"),),
    "InitiativeRolled": (
        W("{combatant} has initiative {count}.", "{combatant}のイニシアチブは{count}。"),
        W(
            "{?count=null}{combatant} rolls {faces} for initiative.",
            "{?count=null}{combatant}のイニシアチブの出目は{faces}。",
        ),
        W("{!count=null}Dice {faces}.", "{!count=null}出目{faces}。"),
        W("{~}Added: {modifiers}.", "{~}修正：{modifiers}。"),
    ),
    "CountsSet": (W("{~}The counts take effect.", "{~}イニシアチブが確定。"),),
    "CountChanged": (
        W("{combatant}: initiative {before} → {count}.", "{combatant}：イニシアチブ{before}→{count}。"),
        W(
            "{~}{?count=null}The initiative of {combatant} changes.",
            "{~}{?count=null}{combatant}のイニシアチブが変化。",
        ),
    ),
    "CountStruckOff": (W("{~}{combatant} leaves the turn order.", "{~}{combatant}を行動順から外す。"),),
    "TurnOffered": (W("The turn is open to {actors}.", "次の手番：{actors}。"),),
    "TurnBegan": (
        W("It is the turn of {combatant}.", "{combatant}の手番。"),
        W("{~}Its count is {count}.", "{~}イニシアチブは{count}。"),
        W("{~}Recovery checks are due for: {checks:term}.", "{~}治癒判定の対象：{checks:term}。"),
    ),
    "ActionTaken": (
        W(
            "{~}{combatant} spends the normal action: {action:term}.",
            "{~}{combatant}の通常アクション：{action:term}。",
        ),
    ),
    "TurnEnded": (
        W(
            "{?ending=forfeited}{combatant} cannot act, and forfeits the turn.",
            "{?ending=forfeited}{combatant}は行動できず、手番を放棄。",
        ),
        W(
            "{~}{!ending=forfeited}The turn of {combatant} ends.",
            "{~}{!ending=forfeited}{combatant}の手番が終了。",
        ),
        W("{~}Its count drops by 10, to {count}.", "{~}イニシアチブは10減って{count}。"),
    ),
    "Waited": (
        W("{combatant} waits for {amount}.", "{combatant}は{amount}だけ待機。"),
        W("{~}Its count is now {count}.", "{~}イニシアチブは{count}になった。"),
        W("{?lost}That loses the turn.", "{?lost}この手番は失われる。"),
    ),
    "RoundEnded": (
        W("{~}Round {round} ends: no count is above 0.", "{~}全員が0以下になり、第{round}ラウンド終了。"),
    ),
    "PlayPaused": (
        W(
            "{?after_idle_round}Nobody could act for a round.",
            "{?after_idle_round}前のラウンドは誰も行動できなかった。",
        ),
        W(
            "Play waits for the GM.",
            "GMの続行を待つ。",
        ),
    ),
    "PlayContinued": (W("The GM lets play go on.", "GMが続行。"),),
    "RoundPassed": (W("A round passes out of combat.", "戦闘外で1ラウンドが経過。"),),
    "Rested": (
        W(
            "{~}{combatant} uses one of the round's checks for {condition:name}.",
            "{~}{combatant}は「{condition:name}」の判定回数を1回使う。",
        ),
    ),
}

_ROLLS = {
    "CheckRolled": (
        W(
            "{!about}{combatant} checks {skill:term}: {roll}, {outcome}.",
            "{!about}{combatant}の{skill:term}判定：{roll}、{outcome}。",
        ),
        W(
            "{combatant} checks {skill:term} for {about:term}: {roll}, {outcome}.",
            "{combatant}の{skill:term}判定（{about:term}）：{roll}、{outcome}。",
        ),
        W(
            "{?purpose=evade}{!outcome=failure}{!outcome=fumble}The attack is evaded.",
            "{?purpose=evade}{!outcome=failure}{!outcome=fumble}攻撃を回避した。",
        ),
        W(
            "{?purpose=resist}{!outcome=failure}{!outcome=fumble}It is resisted.",
            "{?purpose=resist}{!outcome=failure}{!outcome=fumble}抵抗した。",
        ),
        *_NEEDED,
        W("{~}{?degree}The degree of success is {degree}.", "{~}{?degree}成功度は{degree}。"),
    ),
    "AttackRolled": (
        W(
            "{actor} attacks {target} with {weapon_name}: {roll}.",
            "{actor}が{weapon_name}で{target}を攻撃：{roll}。",
        ),
        W(
            "{!weapon_name}{actor} attacks {target} with {weapon:name}: {roll}.",
            "{!weapon_name}{actor}が{weapon:name}で{target}を攻撃：{roll}。",
        ),
        W(
            "{?weapon_name=null}{actor} attacks {target}: {roll}.",
            "{?weapon_name=null}{actor}が{target}を攻撃：{roll}。",
        ),
        W("{?outcome=success}A hit.", "{?outcome=success}命中。"),
        W("{?outcome=critical}A critical hit!", "{?outcome=critical}クリティカル！"),
        W("{?outcome=failure}A miss.", "{?outcome=failure}外れ。"),
        W("{?outcome=fumble}A fumble!", "{?outcome=fumble}ファンブル！"),
        *_NEEDED,
        W(
            "{~}{?modifiers=null}It needed {own_modifiers}, less a tenth of the concealed DV of {target}.",
            "{~}{?modifiers=null}目標値は{own_modifiers}から、{target}のDV（非公開）の10分の1を引いた値。",
        ),
        W(
            "{~}The DV of {target}, of which a tenth counts: {dv}.",
            "{~}{target}のDV（10分の1を引く）：{dv}。",
        ),
    ),
    "DamageRolled": (
        W("{?rule=E19}{target} takes {damage} damage.", "{?rule=E19}{target}に{damage}点のダメージ。"),
        W(
            "{!rule=E19}{target} takes {damage} damage from {source:name}.",
            "{!rule=E19}{target}に{damage}点のダメージ（{source:name}）。",
        ),
        W(
            "{!rule=E19}{?damage=null}{target} is struck by {source:name}.",
            "{!rule=E19}{?damage=null}{target}にダメージ（{source:name}）。",
        ),
        W(
            "{!rule=E19}{?source=null}{target} takes {damage} damage.",
            "{!rule=E19}{?source=null}{target}に{damage}点のダメージ。",
        ),
        W("The damage roll is {rolled}.", "ダメージロールは{rolled}。"),
        _DICE,
        W("{~}Formula: {formula}, {element:term}.", "{~}式：{formula}、{element:term}属性。"),
        W("{~}That includes {modifiers}.", "{~}修正を含む：{modifiers}。"),
        W(
            "{~}PV takes off {absorbed}, a tenth of: {pv}.",
            "{~}PVで{absorbed}点を軽減（10分の1）：{pv}。",
        ),
        W("{?halved}It was resisted, so the roll is halved.", "{?halved}抵抗されたため半減。"),
        W("Abilities change it: {adjustments:changes}.", "能力による増減：{adjustments:changes}。"),
    ),
    "DamageChanged": (
        W(
            "The damage to {target} becomes {damage}: {adjustments:changes}.",
            "{target}へのダメージは{damage}点になる（{adjustments:changes}）。",
        ),
    ),
    "HealingRolled": (
        W("{target} is healed by {source:name}.", "{target}は{source:name}で回復。"),
        W("The healing roll is {rolled}.", "回復ロールは{rolled}。"),
        _DICE,
        W("{~}Formula: {formula}.", "{~}式：{formula}。"),
    ),
    "ConditionPersisted": (
        W(
            "{~}{condition:name} persists; the next check has {recovery_bonus:signed}.",
            "{~}「{condition:name}」は治らず、次の判定は{recovery_bonus:signed}。",
        ),
    ),
    "SkillUsed": (W("{~}The result stays with {combatant}.", "{~}{combatant}の判定結果を記録。"),),
    "ReactionSpent": (
        W(
            "{~}{combatant} uses up {kind} for this round.",
            "{~}{combatant}はこのラウンドの「{kind}」を使う。",
        ),
    ),
    "CurseCancelled": (
        W("{~}{power:name} is turned away from {target}.", "{~}{target}への{power:name}は打ち消された。"),
    ),
    "HandsLaid": (W("{~}{combatant} lays hands on {owner}.", "{~}{combatant}が{owner}にレイハンド。"),),
}

# These replace the shared sentences, since a D100 is one die and has no total.
_CHANGED_ROLLS = {
    "AbilityOffered": (
        W("{combatant} may use {ability:name}.", "{combatant}は{ability:name}を使える。"),
        W("The roll: {check:term}.", "判定：{check:term}。"),
        W("The die shows {faces:first}.", "出目は{faces:first}。"),
        W("It would become {inferred.faces:first}.", "使うと{inferred.faces:first}になる。"),
        W("{!faces}It stands at {amount}.", "{!faces}現在の値は{amount}。"),
        W("{~}Its moment: {on}.", "{~}タイミング：{on}。"),
    ),
    "DiceChanged": (
        W("The roll of {before:first} becomes {faces:first}.", "出目{before:first}が{faces:first}になる。"),
    ),
}

_DEEDS = {
    "Moved": (
        W(
            "{!ran}{combatant} moves {cost_m} m to {position}.",
            "{!ran}{combatant}は{position}へ{cost_m}m移動。",
        ),
        W(
            "{?ran}{combatant} runs {cost_m} m to {position}.",
            "{?ran}{combatant}は{position}へ{cost_m}m走った。",
        ),
        W("{~}The path: {path}.", "{~}経路：{path}。"),
        W(
            "{~}{?ran}For this round its DV is 0, and it cannot Evade.",
            "{~}{?ran}このラウンドはDVが0で、回避できない。",
        ),
    ),
    "PowerUsed": (
        W("{actor} uses {power:name} on {targets}.", "{actor}は{targets}に{power:name}を使う。"),
        W("{actor} uses {power:name} at {at}.", "{actor}は{at}に{power:name}を使う。"),
        W(
            "{!targets}{?at=null}{actor} uses {power:name}.",
            "{!targets}{?at=null}{actor}は{power:name}を使う。",
        ),
    ),
    "LongActionBegan": (
        W("It will take {combatant} several rounds.", "{combatant}の行動は複数ラウンドかかる。"),
        W("{~}It completes in round {done_in_round}.", "{~}完了は第{done_in_round}ラウンド。"),
    ),
    "LongActionEnded": (
        W(
            "The long action of {combatant} ends: {why:term}.",
            "{combatant}の継続中の行動が終了（{why:term}）。",
        ),
    ),
    "GearChanged": (
        W(
            "{?item=null}{!change=edited}{!change=shot}{!change=used}{combatant} handles its equipment.",
            "{?item=null}{!change=edited}{!change=shot}{!change=used}{combatant}は持ち物を扱った。",
        ),
        W(
            "{?change=equipped}{combatant} equips {item:name}.",
            "{?change=equipped}{combatant}は{item:name}を装備。",
        ),
        W(
            "{?change=put_away}{combatant} puts away {item:name}.",
            "{?change=put_away}{combatant}は{item:name}をしまった。",
        ),
        W(
            "{?change=taken_out}{combatant} takes out {item:name}.",
            "{?change=taken_out}{combatant}は{item:name}を取り出した。",
        ),
        W(
            "{?change=dropped}{combatant} drops {item:name}.",
            "{?change=dropped}{combatant}は{item:name}を落とした。",
        ),
        W(
            "{?change=readied}{combatant} readies {item:name}.",
            "{?change=readied}{combatant}は{item:name}を構えた。",
        ),
        W(
            "{?change=loaded}{combatant} loads {item:name}.",
            "{?change=loaded}{combatant}は{item:name}を準備。",
        ),
        W(
            "{?change=lit}{combatant} lights {item:name}.",
            "{?change=lit}{combatant}は{item:name}に火をつけた。",
        ),
        W(
            "{~}{?change=thrown}{combatant} lets go of {item:name}.",
            "{~}{?change=thrown}{combatant}は{item:name}を手放した。",
        ),
        W(
            "{~}{?change=shot}{combatant} spends one {item:name}.",
            "{~}{?change=shot}{combatant}は{item:name}を1つ消費。",
        ),
        W(
            "{~}{?change=edited}The equipment of {combatant} follows the new sheet.",
            "{~}{?change=edited}{combatant}の装備を新しいシートに合わせた。",
        ),
    ),
    "ItemLanded": (W("{item:name} lies at {position}.", "{item:name}が{position}に落ちた。"),),
    "ItemPickedUp": (
        W("{combatant} picks up {item:name}.", "{combatant}は{item:name}を拾った。"),
        W("{~}{item:name} is gone from {position}.", "{~}{position}の{item:name}がなくなった。"),
    ),
    "Spoke": (W("{combatant} says: “{words}”", "{combatant}「{words}」"),),
}

_ENDINGS = {
    "Looted": (
        W("{combatant} loots {targets}.", "{combatant}は{targets}から戦利品を探す。"),
        W("Found: {items}.", "入手：{items}。"),
        W("{!items}Nothing is found.", "{!items}何も見つからなかった。"),
        W("{~}Level {level} gives the table {table:name}.", "{~}レベル{level}で戦利品表は「{table:name}」。"),
        W("{~}It is read at degree {degree}.", "{~}成功度{degree}で参照。"),
        W("{~}{?doubled}The critical doubled the degree.", "{~}{?doubled}クリティカルで成功度は2倍。"),
    ),
    "Buried": (W("{combatant} lies buried.", "{combatant}は埋まった。"),),
    "CrawledUp": (
        W("{combatant} crawls up.", "{combatant}は這い上がった。"),
        W(
            "{~}HP {hp}, MP {mp}, and {penalty_points} penalty points in all.",
            "{~}HP{hp}、MP{mp}、ペナルティは合計{penalty_points}点。",
        ),
    ),
    "FightResumed": (W("The fight goes on.", "戦闘を再開。"),),
    "FateDecided": (W("The fate of the PCs: {fate}.", "PCたちの処遇：{fate}。"),),
}

PHRASES = _ROUNDS | _ROLLS | _CHANGED_ROLLS | _DEEDS | _ENDINGS
