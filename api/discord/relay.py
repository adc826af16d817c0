"""Tells a channel what happens in its fight: each commit once and in order, also over a restart."""

import asyncio
import logging
from contextlib import aclosing, suppress
from hashlib import sha256
from io import BytesIO
from typing import Any

import discord

from ransen.api.discord import messages
from ransen.api.discord.tables import ChannelTable
from ransen.api.discord.words import ANSWER, RESTORED, STOPPED
from ransen_client import AsyncFight, Problem
from ransen_client.shapes import Asked, Bookmark, View

log = logging.getLogger(__name__)

RETRY_S = 2
MAX_NONCE = 25
# The id of the button that shows a prompt's answers in private, where players may not read them.
PRIVATE_ANSWERS = "answers"


def picture(png: bytes) -> discord.File:
    return discord.File(BytesIO(png), "board.png")


def layout(view: View) -> object:
    """The board is posted again when this changes."""
    return view["map"], [(each["id"], each["position"], each["state"]) for each in view["combatants"]]


class Relay:
    def __init__(self, table: ChannelTable, channel: discord.PartialMessageable) -> None:
        self._table = table
        self._link = table.link
        self._channel = channel

    async def run(self) -> None:
        """Returns only when the server has refused for good, as it does a revoked token."""
        while True:
            try:
                await self._follow((await self._table.audience()).fight(self._table.fight_id))
            except Problem as problem:
                log.warning("Channel %s: %s", self._link.channel, problem)
                if problem.code in ("history_changed", "no_such_version"):
                    self._link.told = self._link.posting_through = None
                    await self._notify(self._link.language.of(RESTORED))
                elif problem.code == "not_found" or (problem.status == 401 and await self._is_revoked()):
                    return await self._notify(self._link.language.of(STOPPED).format(cause=problem.detail))
            except Exception:
                # Discord may be down, or a permission missing for a while. Nothing is skipped meanwhile.
                log.exception("Channel %s could not be told of its fight", self._link.channel)
            await asyncio.sleep(RETRY_S)

    async def _is_revoked(self) -> bool:
        """A feed also ends with 401 if just the spectator's seat was removed, and that is made again."""
        try:
            await self._table.client.me()
        except Problem as problem:
            return problem.status == 401
        return False

    async def _follow(self, fight: AsyncFight) -> None:
        told = self._link.told or await self._introduce(fight)
        async with aclosing(fight.follow(after=told)) as commits:
            # The feed only says that there is news. It is then read in bulk, so that however long Discord's
            # rate limit makes a post wait, all that has happened meanwhile goes into the next one.
            async for commit in commits:
                while commit["version"] > told["version"]:
                    told = await self._tell_news(fight, told["version"])

    async def _introduce(self, fight: AsyncFight) -> Bookmark:
        now = await fight.situation(lang=self._table.lang)
        view = await fight.view(at=now["version"])
        board = await fight.board(at=now["version"], lang=self._table.lang)
        return await self._post(
            view, f"{view['name']}\n{now['text']}", now["prompt"], board, discord.utils.utcnow()
        )

    async def _tell_news(self, fight: AsyncFight, after: int) -> Bookmark:
        link, lang = self._link, self._table.lang
        # After a crash in mid-post, the same commits make the same messages, which Discord knows by nonce.
        limit = link.posting_through and link.posting_through - after
        commits = (await fight.commits(after=after, limit=limit, lang=lang))["commits"]
        link.posting_through = version = commits[-1]["version"]
        self._table.store.save(link)
        before, view = await fight.view(at=after), await fight.view(at=version)
        board = None if layout(before) == layout(view) else await fight.board(at=version, lang=lang)
        text = "\n".join(commit["text"] for commit in commits)
        return await self._post(view, text, commits[-1]["prompt"], board, after)

    async def _post(
        self, view: View, text: str, prompt: Asked | None, board: bytes | None, occasion: object
    ) -> Bookmark:
        """Posts the news up to `view`. Only the last message has the board, the buttons and a mention."""
        link = self._link
        last: dict[str, Any] = {"file": picture(board)} if board else {}
        mention = ""
        if prompt:
            answers = self._table.button_labels(prompt["choices"])
            last["view"] = messages.buttons(answers or {PRIVATE_ANSWERS: link.language.of(ANSWER)})
            if user := await self._table.user_at(prompt["seat"]):
                mention = f"<@{user}>"
                last["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user)])
        # A commit that shows players nothing must not even cause a post, unless it changes the question.
        same_prompt = prompt is not None and link.prompt_message is not None and prompt["id"] == link.prompt
        if text.strip() or board or not same_prompt:
            pages = messages.pages(text.strip() or (prompt["text"] if prompt else ""), mention)
            sent = await self._send(pages or [""] * bool(last), last, f"{view['hash']} {occasion}")
            await self._remove_buttons()
            link.prompt, link.prompt_message = (prompt["id"], sent) if prompt else (None, None)
        link.told, link.posting_through = {"version": view["version"], "hash": view["hash"]}, None
        self._table.store.save(link)
        return link.told

    async def _send(self, pages: list[str], last: dict[str, Any], occasion: str) -> int | None:
        sent = None
        for number, page in enumerate(pages, 1):
            nonce = sha256(f"{self._link.channel} {occasion} {number}".encode()).hexdigest()[:MAX_NONCE]
            extras = last if number == len(pages) else {}
            sent = (await self._channel.send(page or None, nonce=nonce, suppress_embeds=True, **extras)).id
        return sent

    async def _remove_buttons(self) -> None:
        if self._link.prompt_message is not None:
            with suppress(discord.NotFound):
                await self._channel.get_partial_message(self._link.prompt_message).edit(view=None)

    async def _notify(self, text: str) -> None:
        with suppress(discord.HTTPException, OSError):
            await self._channel.send(messages.pages(text)[0])
