"""A channel's table: who its users are there, and what the channel itself may read."""

import discord

from ransen.api.discord.store import Link, Store
from ransen.api.discord.words import GM_ONLY, NO_FIGHT, Declined, language_of
from ransen_client import AsyncFight, AsyncRansen, Problem
from ransen_client.shapes import Language, Role, SeatSummary, TextChoice

USER_PREFIX = "discord:"
AUDIENCE = "discord-channel"


def code_of(language: str) -> Language:
    return "ja" if language == "ja" else "en"


class ChannelTable:
    def __init__(self, link: Link, client: AsyncRansen, store: Store) -> None:
        self.link = link
        self.client = client
        self.store = store
        self.lang = code_of(link.language)
        self._table = client.table(link.table)

    @property
    def fight_id(self) -> str:
        if self.link.fight is None:
            raise Declined(NO_FIGHT)
        return self.link.fight

    async def audience(self) -> AsyncRansen:
        """Everything that is posted to the channel is read as this spectator, so none of it is secret."""
        seat = await self._seat(AUDIENCE, "Discord", "spectator")
        return self.client.as_seat(seat["id"], language=self.lang)

    def acting_for(self, interaction: discord.Interaction) -> AsyncRansen:
        """Its calls are refused with `no_such_seat` until the user has a seat."""
        user = interaction.user.id
        seat = None if user == self.link.gm_user else f"{USER_PREFIX}{user}"
        return self.client.as_seat(seat, language=code_of(language_of(interaction)))

    def fight_of(self, interaction: discord.Interaction) -> AsyncFight:
        return self.acting_for(interaction).fight(self.fight_id)

    async def seat_of(self, user: discord.User | discord.Member) -> SeatSummary:
        """A newcomer is seated as a player, who commands nobody until the GM says so."""
        if user.id == self.link.gm_user:
            me = await self.client.me()
            return {"id": me["seat"], "name": me["name"], "role": me["role"]}
        return await self._seat(f"{USER_PREFIX}{user.id}", user.display_name, "player")

    async def require_gm(self, interaction: discord.Interaction) -> None:
        if (await self.seat_of(interaction.user))["role"] != "gm":
            raise Declined(GM_ONLY)

    async def user_at(self, seat: str | None) -> int | None:
        """The Discord user in a seat. No seat stands for the GM."""
        if seat is None:
            return self.link.gm_user
        found = next(
            (each.get("external_id", "") for each in await self._table.seats() if each["id"] == seat), ""
        )
        user = found.removeprefix(USER_PREFIX)
        return int(user) if user != found and user.isdecimal() else None

    def button_labels(self, choices: list[TextChoice]) -> dict[str, str]:
        return {self.store.button_id(self.fight_id, each["text"]): each["label"] for each in choices}

    async def _seat(self, external_id: str, name: str, role: Role) -> SeatSummary:
        if found := await self._table.seats(external_id=external_id):
            return found[0]
        try:
            await self._table.add_seat(name, role, external_id=external_id)
        except Problem as problem:
            # Two of a newcomer's commands may race to seat them.
            if problem.code != "external_id_taken":
                raise
        return (await self._table.seats(external_id=external_id))[0]
