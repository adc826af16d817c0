"""What people say in place of a ruleset's own terms. A term or a name that is typed whole comes first."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


# By the tag of the command. Unlike a term, each must be typed whole.
SYNONYMS = {
    "CastSpell": _words("唱える, かける, 詠唱, まほう"),
    "ChangeEquipment": _words("equip, 装備, 持ち替え"),
    "DeclareAttack": _words("atk, hit, strike, こうげき, 殴る, 斬る, 切る, 斬りかかる, アタック"),
    "EndFight": _words("戦闘終了"),
    "EndTurn": _words(
        "skip, end my turn, 待機, おわり, 何もしない, ターン終了, ターンを終了, ターンエンド, "
        "手番を終了, 行動終了"
    ),
    "Evade": _words("かいひ, かわす, 避ける, よける"),
    "Healing": _words("heal"),
    "Move": _words("mv, walk, approach, いどう, 歩く, 進む, 接近, 近づく"),
    "UseItem": _words("drink, throw, 飲む, 投げる"),
}
# Each names the actor's ranged weapon, which implies the attack.
SHOOTING = _words("shoot, 射撃, 撃つ, 射る")
ONESELF = _words("me, myself, self, 自分, 自身")
# These answer a prompt only while one is open.
AGREEING = _words("yeah, yep, sure, yes please, うん, する, します, 使う, 使います")
DECLINING = _words(
    "nope, nah, no thanks, don't evade, don't dodge, いや, しない, しません, やめる, 受ける, "
    "回避しない, 回避しません, 使わない, 使いません"
)
ASKING_FOR_HELP = _words(
    "help, ?, what can I do, what now, actions, commands, ヘルプ, へるぷ, 何ができる, 何ができますか, "
    "なにができる, できること, どうすればいい"
)
ASKING_FOR_STATUS = _words(
    "status, look, whose turn, whose turn is it, 状況, 状況は, 状況確認, 盤面, ステータス, 誰の番, 誰の手番"
)
FILLERS = frozenset(_words("a, an, the, and, then, to, at, on, with, using, from, for, i, my"))
# At the end of a line this asks someone else to act, as in `ガント、回避して！`, and so is no order.
REQUEST = "して"
# They may follow a Japanese word with no space, and add nothing to it.
ENDINGS = _words("します, する, して, です, まで, 行う, 行います, 宣言, 発動")
