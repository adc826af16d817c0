"""The bot's connection, its linked channels, and how it answers a user."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord import app_commands

from ransen.api.discord import messages
from ransen.api.discord.relay import PRIVATE_ANSWERS, Relay
from ransen.api.discord.store import Link, Store
from ransen.api.discord.tables import ChannelTable, code_of
from ransen.api.discord.words import FAILED, NOT_LINKED, OLD_BUTTON, Declined, Japanese, language_of
from ransen_client import AsyncRansen, Problem

log = logging.getLogger(__name__)


async def whisper(interaction: discord.Interaction, text: str, buttons: dict[str, str] | None = None) -> None:
    """Answers so that only the user sees it."""
    pages = messages.pages(text)
    for number, page in enumerate(pages, 1):
        last: dict[str, Any] = {"view": messages.buttons(buttons)} if buttons and number == len(pages) else {}
        await interaction.followup.send(page, ephemeral=True, suppress_embeds=True, **last)


@asynccontextmanager
async def answering(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Acknowledges before any work, since Discord waits only 3 s. A refusal goes to the user alone."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    try:
        yield
    except Problem as problem:
        await whisper(interaction, problem.detail)
    except Declined as declined:
        await whisper(interaction, language_of(interaction).of(declined.words))
    except Exception:
        log.exception("An interaction failed")
        await whisper(interaction, language_of(interaction).of(FAILED))


class Bot(discord.Client):
    def __init__(self, server: str, store: Store) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        in_servers = app_commands.AppCommandContext(guild=True)
        self.tree = app_commands.CommandTree(self, allowed_contexts=in_servers)
        self.server = server
        self._store = store
        self._tables: dict[int | None, ChannelTable] = {}
        self._relays: dict[int, asyncio.Task[None]] = {}

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Japanese())
        await self.tree.sync()
        for link in self._store.links():
            await self.link(link)

    def table_of(self, interaction: discord.Interaction) -> ChannelTable:
        if interaction.channel_id not in self._tables:
            raise Declined(NOT_LINKED)
        return self._tables[interaction.channel_id]

    async def link(self, link: Link) -> None:
        """Takes the place of the channel's earlier link."""
        earlier = self._stop(link.channel)
        # A change of fight keeps the connections, on which other users' commands may be under way.
        client = earlier.client if earlier and earlier.link.token == link.token else None
        table = ChannelTable(link, client or AsyncRansen(self.server, link.token), self._store)
        self._store.save(link)
        self._tables[link.channel] = table
        if link.fight is not None:
            relay = Relay(table, self.get_partial_messageable(link.channel))
            self._relays[link.channel] = asyncio.create_task(relay.run())
        if earlier and not client:
            await earlier.client.close()

    async def unlink(self, channel: int) -> None:
        self._store.forget(channel)
        if earlier := self._stop(channel):
            await earlier.client.close()

    def _stop(self, channel: int) -> ChannelTable | None:
        if relay := self._relays.pop(channel, None):
            relay.cancel()
        return self._tables.pop(channel, None)

    async def play(self, interaction: discord.Interaction, line: str) -> None:
        """Sends a line as its user. The channel hears of it from the feed."""
        table = self.table_of(interaction)
        fight = table.fight_of(interaction)
        await table.seat_of(interaction.user)
        reply = await fight.say(line, key=f"discord-{interaction.id}")
        if reply["committed"] and reply["text"] == reply["public_text"]:
            await interaction.delete_original_response()
        else:
            await whisper(interaction, reply["text"], table.button_labels(reply["choices"]))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A button's press. The server decides whether this user may give that answer, and give it now."""
        if interaction.type is not discord.InteractionType.component:
            return
        button = str(dict(interaction.data or {})["custom_id"])
        async with answering(interaction):
            table = self.table_of(interaction)
            if button == PRIVATE_ANSWERS:
                await table.seat_of(interaction.user)
                now = await table.fight_of(interaction).situation(lang=code_of(language_of(interaction)))
                choices = now["prompt"]["choices"] if now["prompt"] else []
                await whisper(interaction, now["text"], table.button_labels(choices))
            elif line := self._store.button_line(table.fight_id, button):
                await self.play(interaction, line)
            else:
                raise Declined(OLD_BUTTON)
