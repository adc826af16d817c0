"""Plays an order, one ordinary commit at a time. Other people's commands can come in between."""

from collections.abc import Callable, Collection
from functools import partial

import msgspec

from ransen.domain.kernel.model.state import Fight
from ransen.domain.table.seats import Seat
from ransen.domain.tactics.group_orders import GroupOrder
from ransen.domain.tactics.pilot import Pilot
from ransen.services.autoplay.choosing import MAX_COMMANDS, Autoplayed, Stop, next_choice, stop_at
from ransen.services.base.errors import VersionConflict
from ransen.services.base.records import RequestKey
from ransen.services.base.requests import keyed
from ransen.services.commands.committing import Committer, Submission
from ransen.services.commands.fight_queue import FightQueue
from ransen.services.commands.staleness import MOVED_ON
from ransen.services.fights.fights import Fights, Loaded


class Orders:
    def __init__(self, fights: Fights, committer: Committer, fight_queue: FightQueue) -> None:
        self._fights = fights
        self._committer = committer
        self._fight_queue = fight_queue

    async def give(
        self, head: Loaded, seat: Seat, order: GroupOrder, key: str | None, expected_version: int | None
    ) -> Autoplayed:
        """An order that is sent again with its key plays nothing more."""
        request = keyed(key, msgspec.json.encode(order))
        if await self._committer.first_answer(head.fight.id, seat, request):
            return Autoplayed(head.version, 0, stop_at(head.state))
        if expected_version not in (None, head.version):
            raise MOVED_ON(version=head.version, expected=expected_version)
        pilot, actors = await self._fights.compute(head, lambda: order.briefed(head.ruleset, head.state))
        among = frozenset(actors)
        return await self.play(head, pilot, lambda _fight: among, seat, request)

    async def play(
        self,
        head: Loaded,
        pilot: Pilot,
        among: Callable[[Fight], Collection[str]],
        seat: Seat | None = None,
        request: RequestKey | None = None,
    ) -> Autoplayed:
        """Plays until no combatant that `among` selects can act or answer. With no `seat`, as the server."""
        fight_id, rewinds = head.fight.id, len(head.state.record.revisions.rewinds)
        commits = first = latest = 0
        for _ in range(MAX_COMMANDS):
            await self._fight_queue.enter(fight_id)
            try:
                head = self._fights.guess(fight_id, None) or await self._fights.current(fight_id, None)
                if len(head.state.record.revisions.rewinds) != rewinds:
                    return Autoplayed(head.version, commits, Stop.TAKEN_BACK)
                choose = partial(next_choice, pilot, head.state, among(head.state))
                chosen = await self._fights.compute(head, choose, costly=True)
                if isinstance(chosen, Stop):
                    return Autoplayed(head.version, commits, chosen)
                actor, choice = chosen
                # Undo takes back an order's consecutive commits together. After anyone else's commit, the
                # rest count as a new order.
                first = first if head.version == latest else head.version + 1
                submission = Submission(choice.command, seat, request, head.version, first)
                try:
                    latest = (await self._committer.commit(head, submission)).version
                except VersionConflict:
                    continue
                pilot.took(actor, choice)
                commits, request = commits + 1, None
            finally:
                self._fight_queue.leave(fight_id)
        return Autoplayed(max(latest, head.version), commits, Stop.LIMIT)
