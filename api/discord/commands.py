"""The slash commands."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord
from discord import app_commands

from ransen.api.discord import messages, words
from ransen.api.discord.bot import Bot, answering, whisper
from ransen.api.discord.relay import picture
from ransen.api.discord.store import Link
from ransen.api.discord.tables import ChannelTable, code_of
from ransen.api.discord.words import Declined, described, language_of
from ransen.domain.chat.grammar.tokens import MAX_LINE
from ransen.domain.kernel.base.glossary import Language
from ransen_client import AsyncRansen, Problem

Interaction = discord.Interaction[Bot]
# Labels, each with its value.
Options = list[tuple[str, str]]
Finder = Callable[[ChannelTable, Interaction, str], Awaitable[Options]]

# Suggestions cannot be deferred, and Discord waits 3 s for them.
SUGGEST_WITHIN_S = 2


def suggesting(
    find: Finder,
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            async with asyncio.timeout(SUGGEST_WITHIN_S):
                return messages.suggestions(
                    await find(interaction.client.table_of(interaction), interaction, typed)
                )
        except (Declined, Problem, TimeoutError):
            return []

    return suggest


def matching(options: Options, typed: str) -> Options:
    return [(label, id) for label, id in options if typed == id or typed.casefold() in label.casefold()]


def chosen(options: Options, typed: str) -> str:
    """A suggestion sends its id. A user may also type a name, or enough of one."""
    ids = [id for _, id in options]
    exact = [id for label, id in options if label.casefold() == typed.casefold()]
    found = [typed] if typed in ids else exact or ids
    if len(found) != 1:
        raise Declined(words.NOT_IN_LIST)
    return found[0]


async def lines(table: ChannelTable, interaction: Interaction, typed: str) -> Options:
    found = await table.fight_of(interaction).completions(typed, lang=code_of(language_of(interaction)))
    return [(each["label"], each["text"]) for each in found]


async def fights(table: ChannelTable, interaction: Interaction, typed: str) -> Options:
    """Those that the channel may see, so no private fork."""
    page = await (await table.audience()).table(table.link.table).fights()
    return matching([(each["name"] or each["id"], each["id"]) for each in page["fights"]], typed)


async def combatants(table: ChannelTable, interaction: Interaction, typed: str) -> Options:
    view = await table.fight_of(interaction).view()
    return matching([(each["name"], each["id"]) for each in view["combatants"]], typed)


@app_commands.command(description=described("Act, answer or roll", "行動、応答、ダイスロール"))
@app_commands.describe(
    line=described("attack goblin, 2d6+3, status, help", "攻撃 ゴブリン、2d6+3、status、help")
)
@app_commands.autocomplete(line=suggesting(lines))
async def play(interaction: Interaction, line: app_commands.Range[str, 1, MAX_LINE]) -> None:
    async with answering(interaction):
        await interaction.client.play(interaction, line)


@app_commands.command(description=described("Show yourself the board", "自分だけに盤面を表示します"))
async def board(interaction: Interaction) -> None:
    async with answering(interaction):
        table = interaction.client.table_of(interaction)
        await table.seat_of(interaction.user)
        png = await table.fight_of(interaction).board(lang=code_of(language_of(interaction)))
        await interaction.followup.send(file=picture(png), ephemeral=True)


@app_commands.command(description=described("Make this channel your table", "このチャンネルを卓に登録します"))
@app_commands.describe(
    token=described("The GM's token. Others do not see it", "GM のトークン。他の人には見えません"),
    language=described(
        "The channel's language. By default, yours", "チャンネルの言語。既定はあなたの言語です"
    ),
)
@app_commands.default_permissions(manage_channels=True)
async def link(interaction: Interaction, token: str, language: Language | None = None) -> None:
    async with answering(interaction):
        bot, allowed, token = interaction.client, interaction.app_permissions, token.strip()
        in_thread = isinstance(interaction.channel, discord.Thread)
        may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        if not (allowed.view_channel and may_send and allowed.attach_files):
            raise Declined(words.CANNOT_POST)
        if not (token and token.isascii() and token.isprintable()):
            raise Declined(words.NOT_A_GM_TOKEN)
        async with AsyncRansen(bot.server, token, language=code_of(language_of(interaction))) as client:
            me = await client.me()
        if me["role"] != "gm":
            raise Declined(words.NOT_A_GM_TOKEN)
        assert interaction.channel_id is not None
        language = language or language_of(interaction)
        await bot.link(Link(interaction.channel_id, me["table"], token, interaction.user.id, language))
        await whisper(interaction, language_of(interaction).of(words.LINKED))


@app_commands.command(description=described("Forget this channel's table", "卓の登録を解除します"))
@app_commands.default_permissions(manage_channels=True)
async def unlink(interaction: Interaction) -> None:
    async with answering(interaction):
        await interaction.client.unlink(interaction.client.table_of(interaction).link.channel)
        await whisper(interaction, language_of(interaction).of(words.UNLINKED))


@app_commands.command(
    description=described("GM: choose this channel's fight", "GM：このチャンネルの戦闘を選びます")
)
@app_commands.describe(name=described("One of the table's fights", "卓の戦闘"))
@app_commands.autocomplete(name=suggesting(fights))
async def fight(interaction: Interaction, name: str) -> None:
    async with answering(interaction):
        table = interaction.client.table_of(interaction)
        await table.require_gm(interaction)
        id, old = chosen(await fights(table, interaction, name), name), table.link
        await interaction.client.link(
            Link(
                old.channel,
                old.table,
                old.token,
                old.gm_user,
                old.language,
                id,
                prompt_message=old.prompt_message,
            )
        )
        await whisper(interaction, language_of(interaction).of(words.DONE))


@app_commands.command(
    description=described("GM: hand a combatant to a user", "GM：キャラクターの担当者を決めます")
)
@app_commands.describe(
    combatant=described("Whom they will command", "担当するキャラクター"),
    user=described("The player", "プレイヤー"),
)
@app_commands.autocomplete(combatant=suggesting(combatants))
async def assign(interaction: Interaction, combatant: str, user: discord.User) -> None:
    async with answering(interaction):
        table = interaction.client.table_of(interaction)
        await table.require_gm(interaction)
        id = chosen(await combatants(table, interaction, combatant), combatant)
        seat = await table.seat_of(user)
        command = {
            "type": "AssignSeat",
            "combatant": id,
            "seat": None if seat["role"] == "gm" else seat["id"],
        }
        await table.fight_of(interaction).send(command, key=f"discord-{interaction.id}")
        await whisper(interaction, language_of(interaction).of(words.DONE))


def add_commands(bot: Bot) -> None:
    commands: list[app_commands.Command[Any, ..., None]] = [play, board, link, unlink, fight, assign]
    for command in commands:
        bot.tree.add_command(command)
