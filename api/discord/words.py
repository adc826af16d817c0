"""What the bot itself says. All text about a fight comes from the server."""

import discord
from discord import app_commands

from ransen.domain.kernel.base.glossary import Language, Words

NOT_LINKED = Words(
    "This channel has no table. Its GM can add one with /link.",
    "このチャンネルには卓がありません。GM が /link で登録できます。",
)
NO_FIGHT = Words(
    "This channel has no fight. Its GM can choose one with /fight.",
    "このチャンネルには戦闘がありません。GM が /fight で選べます。",
)
LINKED = Words(
    "This channel is now your table. Choose a fight with /fight, and seat players with /assign.",
    "このチャンネルを卓に登録しました。/fight で戦闘を選び、/assign でプレイヤーを割り当ててください。",
)
UNLINKED = Words("This channel has left its table.", "このチャンネルの卓の登録を解除しました。")
NOT_A_GM_TOKEN = Words("That is not a GM's token.", "GM のトークンではありません。")
GM_ONLY = Words("Only the GM can do that.", "GM だけができる操作です。")
NOT_IN_LIST = Words("Choose one of the suggestions.", "候補の中から選んでください。")
CANNOT_POST = Words(
    "The bot needs to view this channel, send messages in it and attach files.",
    "ボットには、このチャンネルの閲覧、メッセージの送信、ファイルの添付の権限が必要です。",
)
OLD_BUTTON = Words(
    "That button is out of date. Try /play help.", "古いボタンです。/play help を試してください。"
)
FAILED = Words("The bot failed. Its log has the cause.", "ボットでエラーが起きました。原因はログにあります。")
STOPPED = Words(
    "This channel no longer follows the fight: {cause} The GM can use /link and /fight again.",
    "戦闘の中継を停止しました：{cause} GM は /link と /fight で再開できます。",
)
RESTORED = Words(
    "The server's history has changed. The fight goes on from here.",
    "サーバーの履歴が変わりました。ここから戦闘を続けます。",
)
ANSWER = Words("Answer", "答える")
DONE = Words("Done.", "完了しました。")


class Declined(Exception):
    """The bot's own refusal."""

    def __init__(self, words: Words) -> None:
        super().__init__(words.en)
        self.words = words


def language_of(interaction: discord.Interaction) -> Language:
    return Language.JA if interaction.locale is discord.Locale.japanese else Language.EN


def described(en: str, ja: str) -> app_commands.locale_str:
    return app_commands.locale_str(en, ja=ja)


class Japanese(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        return string.extras.get("ja") if locale is discord.Locale.japanese else None
