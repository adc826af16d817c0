"""The rules as a library: one fight in this process, spoken to in the JSON of the HTTP API."""

import secrets
from collections.abc import Mapping
from copy import copy
from datetime import UTC, datetime
from hashlib import sha256
from io import BytesIO
from typing import Any, Self

import msgspec

from ransen.domain.explain.explanation import explain
from ransen.domain.kernel.abilities.checking import table_content
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.context import Context, Sender, SenderRole
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.log.sealing import Sealed
from ransen.domain.kernel.views import legal, projections
from ransen.domain.local.driver import GM, Driver
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.group_orders import GroupOrder
from ransen.domain.tactics.suggesting import plan, suggest
from ransen.services.audit.log_file import Audience, LogFile, commit_lines, header_line
from ransen.services.audit.playback import Playback
from ransen.services.audit.verifying.verification import Verification
from ransen.services.autoplay import local as autoplay
from ransen.services.base.errors import Malformed
from ransen.services.base.records import StoredCommit
from ransen.services.base.requests import decoding
from ransen.services.feeds.messages import commit_message
from ransen.services.simulation import local as simulator
from ransen.services.simulation.runs.runner import OnProgress

Json = dict[str, Any]
Seed = int | str | bytes

FIGHT_ID = "local"
KEY_BYTES = 32

UNKNOWN_RULESET = Malformed.declare(
    "malformed",
    "`$.ruleset` must be one of: {installed}.",
    "`$.ruleset` は次のどれかにしてください：{installed}",
)
NO_SUCH_VERSION = Malformed.declare(
    "malformed", "The fight has the versions 1 to {version}.", "この戦闘の記録は 1～{version} 番です。"
)
UNKNOWN_LANGUAGE = Malformed.declare(
    "malformed", "`lang` must be one of: {choices}.", "`lang` は次のどれかにしてください：{choices}"
)
NOT_JSON = Malformed.declare("malformed", "That is not JSON: {cause}", "JSON にできない値です：{cause}")


class Fight:
    """`setup` is the body that creates a fight over HTTP, with an optional `content` beside its fields.

    The same `seed` and commands always give the same fight. Without one, the dice are unpredictable.
    Every call is the GM's, unless `seat` names a player's seat. Any id will do for a seat.

    A command against the rules raises `Refusal`, and one of the wrong shape `Malformed`. Neither changes
    the fight.
    """

    def __init__(self, setup: Mapping[str, Any], seed: Seed | None = None) -> None:
        with decoding():
            body = _decoded(_encoded(setup))
        own = _encoded(body.pop("content", None) or {})
        ruleset = _ruleset(body.get("ruleset"))
        with decoding(ruleset.types.content, own):
            content = table_content(ruleset, ruleset.codec.content(own))
        with decoding(ruleset.codec.creation_type, text := _encoded(body)):
            creation = ruleset.codec.creation(text)
        self._driver = _driver(ruleset, seed)
        self._driver.content = content
        self._admit_seats(*creation.combatants)
        self._driver.perform(creation)

    @classmethod
    def load(cls, export: bytes, seed: Seed | None = None) -> Self:
        """Verify the GM's export of a fight, and go on from its end with new dice. Raises `BadLog`."""
        log = LogFile(BytesIO(export))
        playback = Playback(log)
        Verification(log).run()
        fight = cls.__new__(cls)
        driver = fight._driver = _driver(playback.ruleset, seed)
        for moment in playback.moments():
            stored = moment.commit.as_stored()
            driver.append(Sealed(moment.after, stored.full, stored.public))
        driver.content = driver.ruleset.starter.overlaid(driver.fight.play.content)
        driver.seats = tuple(dict.fromkeys(driver.fight.record.seats.values()))
        return fight

    @property
    def version(self) -> int:
        return self._driver.version

    def send(self, command: Mapping[str, Any], *, seat: str | None = None) -> Json:
        """Decide one command. The answer is its commit, with `version`, `rolls` and `events`.

        Whoever is left on autoplay then acts, before it returns.
        """
        self._driver.perform(self._command(command), _sender(seat))
        commit = self._commit(self.version)
        autoplay.play_standing(self._driver)
        return _decoded(commit_message(commit, for_gm=seat is None))

    def view(self, *, seat: str | None = None) -> Json:
        """The board, the combatants, whose turn it is, and the open prompt."""
        driver = self._driver
        return _plain(projections.view(driver.ruleset, FIGHT_ID, driver.fight, self._sees_all(seat)))

    def actions(self, actor: str, *, seat: str | None = None) -> Json:
        """What a combatant may do now: in `actions`, each command with its targets or cells."""
        driver = self._driver
        context = Context(_sender(seat), driver.now())
        return _plain(legal.legal_actions(driver.ruleset, driver.fight, actor, context))

    def preview(self, command: Mapping[str, Any], *, seat: str | None = None) -> Json:
        """What a command would do, with the exact odds. Nothing is rolled."""
        driver, decoded = self._driver, self._command(command)
        context = driver.context(decoded, _sender(seat))
        return _plain(legal.preview(driver.ruleset, driver.fight, decoded, context))

    def suggestion(self, actor: str, *, lang: str = "en", seat: str | None = None) -> Json:
        """The `commands` of a good turn, and `why`. Nothing is rolled."""
        driver = self._driver
        context = Context(_sender(seat), driver.now())
        return _plain(suggest(driver.ruleset, driver.fight, actor, context, _language(lang)))

    def plan(self, *, lang: str = "en", **order: Any) -> Json:
        """The `turns` that `autoplay` would set out to play for the same order. Nothing is rolled."""
        return _plain(plan(self._driver.ruleset, self._driver.fight, _order(order), _language(lang)))

    def autoplay(self, **order: Any) -> Json:
        """Play the turns of a `side` or of `actors`, until it is someone else's turn or a person is asked.

        `order` has the fields of an order over HTTP. The answer has `version`, `commits` and `stopped`.
        """
        played = autoplay.give(self._driver, _order(order))
        autoplay.play_standing(self._driver)
        return _plain(played)

    def fork(self, *, version: int | None = None, seed: Seed | None = None) -> Self:
        """An independent copy, as at `version`. It goes on to roll the same dice, unless given a `seed`."""
        twin = copy(self)
        key = None if seed is None else _key(seed)
        twin._driver = self._driver.fork(None if version is None else self._existing(version), key)
        return twin

    def explain(self, version: int, *, lang: str = "en", seat: str | None = None) -> Json:
        """One commit in words: each die, each modifier, and the rules that it used."""
        driver, for_gm = self._driver, self._sees_all(seat)
        commit = self._commit(self._existing(version)).upcast(driver.ruleset)
        before, after = driver.history[version - 1 : version + 1]
        half = commit.full if for_gm else commit.public
        return _plain(explain(driver.ruleset, _language(lang), half, before, after, for_gm))

    def simulate(self, *, workers: int = 1, on_progress: OnProgress | None = None, **request: Any) -> Json:
        """Play the fight many times, and say how it goes. This fight and its dice are not touched.

        `request` has the fields of a simulation over HTTP, such as `runs`, `seed`, `at` and `balance`.
        `on_progress(done, total)` is called now and then, and may raise to cancel.
        """
        return _plain(simulator.simulate(self._driver, _encoded(request), workers, on_progress))

    def win_chances(self, *, workers: int = 1, on_progress: OnProgress | None = None, **request: Any) -> Json:
        """The chance to win along the fight and its turning points, or around a `dispute`."""
        return _plain(simulator.win_chances(self._driver, _encoded(request), workers, on_progress))

    def replay_run(self, result: Mapping[str, Any], run: int, *, variant: int | None = None) -> Self:
        """One run of a `result` of `simulate`, as a closed fight with its whole log."""
        twin = copy(self)
        wanted = _encoded({"run": run, "variant": variant})
        twin._driver = simulator.replay(self._driver, _encoded(result), wanted)
        return twin

    def export(self) -> bytes:
        """The GM's export, which `ransen verify`, `ransen replay` and a server's import all read."""
        head = header_line(Audience.GM, self._driver.ruleset.id, self.version, self._driver.fight.record.hash)
        return head + commit_lines(map(self._commit, range(1, self.version + 1)), Audience.GM)

    def _command(self, command: Mapping[str, Any]) -> AnyCommand:
        codec = self._driver.ruleset.codec
        with decoding(codec.command_type, text := _encoded(command)):
            decoded = codec.command(text)
        self._admit_seats(decoded, *msgspec.structs.astuple(decoded))
        return decoded

    def _admit_seats(self, *values: object) -> None:
        """There is no table, so a seat exists as soon as a command or a sheet names it."""
        named = [seat for value in values if isinstance(seat := getattr(value, "seat", None), str)]
        self._driver.seats = tuple(dict.fromkeys((*self._driver.seats, *named)))

    def _commit(self, version: int) -> StoredCommit:
        sealed = self._driver.commits[version - 1]
        return StoredCommit(version, sealed.fight.record.hash, sealed.full, sealed.public)

    def _existing(self, version: int) -> int:
        if not 1 <= version <= self.version:
            raise NO_SUCH_VERSION(version=self.version)
        return version

    def _sees_all(self, seat: str | None) -> bool:
        return seat is None or self._driver.fight.record.disclosed


def _ruleset(ruleset_id: object) -> Ruleset:
    if not isinstance(ruleset_id, str) or ruleset_id not in RULESETS:
        raise UNKNOWN_RULESET(installed=", ".join(RULESETS))
    return RULESETS[ruleset_id]


def _language(lang: str) -> Language:
    if lang not in tuple(Language):
        raise UNKNOWN_LANGUAGE(choices=", ".join(Language))
    return Language(lang)


def _order(fields: Json) -> GroupOrder:
    with decoding(GroupOrder, text := _encoded(fields)):
        return msgspec.json.decode(text, type=GroupOrder)


def _driver(ruleset: Ruleset, seed: Seed | None) -> Driver:
    if seed is None:
        return Driver(ruleset, secrets.token_bytes(KEY_BYTES), clock=lambda: datetime.now(UTC))
    return Driver(ruleset, _key(seed))


def _key(seed: Seed) -> bytes:
    return sha256(seed if isinstance(seed, bytes) else str(seed).encode()).digest()


def _sender(seat: str | None) -> Sender:
    return GM if seat is None else Sender(seat, seat, SenderRole.PLAYER)


def _encoded(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise NOT_JSON(cause=str(error)) from None


def _decoded(text: bytes) -> Json:
    return msgspec.json.decode(text, type=Json)


def _plain(value: object) -> Json:
    return _decoded(msgspec.json.encode(value))
