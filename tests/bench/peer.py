"""The peer: `eventsourcing` with FastAPI and Redis, tuned, playing through our own `decide` and `evolve`.

It has the aggregate cache with no fast-forward or deep copy, the aggregate recorder and a msgspec mapper.
It does no authentication, idempotency, hashing, redaction or projection, and stores no dice.
"""

import os
import random
from uuid import UUID

import msgspec
import redis
from eventsourcing.application import Application
from eventsourcing.persistence import Mapper, StoredEvent
from fastapi import FastAPI, Request, Response
from msgspec.structs import replace
from psycopg.conninfo import conninfo_to_dict
from starlette.concurrency import run_in_threadpool

from ransen.domain.kernel.engine.messages import RecordEvent
from ransen.domain.kernel.log.decide import decide
from ransen.domain.kernel.model.state import Fight
from ransen.domain.rulesets import RULESETS
from tests.bench.recording import GM, context_of

encode = msgspec.json.Encoder().encode


class Envelope(msgspec.Struct):
    originator_id: UUID
    originator_version: int
    event: object


class Aggregate(msgspec.Struct):
    version: int
    state: object
    master_key: bytes = b""


class MsgspecMapper(Mapper):
    def __init__(self, event_type):
        self.decode = msgspec.json.Decoder(event_type).decode

    def to_stored_event(self, envelope):
        return StoredEvent(envelope.originator_id, envelope.originator_version, "", encode(envelope.event))

    def to_domain_event(self, stored):
        return Envelope(stored.originator_id, stored.originator_version, self.decode(stored.state))


class Peer(Application):
    """With no ruleset, it plays a trivial game: ten combatants, one roll and three events a command."""

    def __init__(self, database_url, ruleset):
        self.ruleset = ruleset
        address = {"port": "5432", "password": "-"} | conninfo_to_dict(database_url)
        env = {
            f"POSTGRES_{name.upper()}": address[name]
            for name in ("dbname", "host", "port", "user", "password")
        }
        tuning = {
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_POOL_SIZE": "10",
            "AGGREGATE_CACHE_MAXSIZE": "4096",
            "AGGREGATE_CACHE_FASTFORWARD": "n",
            "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
        }
        super().__init__(env | tuning)

    def construct_mapper(self):
        return MsgspecMapper(self.ruleset.codec.event_type if self.ruleset else dict)

    def construct_recorder(self):
        return self.factory.aggregate_recorder()

    def create(self, fight_id, body, master_key):
        state = self.ruleset.blank if self.ruleset else (20,) * 10
        self.repository.cache.put(fight_id, Aggregate(0, state, master_key))
        return self.command(fight_id, body, creating=True)

    def command(self, fight_id, body, creating=False):
        aggregate = self.repository.get(fight_id)
        state, events = (
            self._decide(aggregate, body, creating) if self.ruleset else _trivial(aggregate.state, body)
        )
        self.events.put(
            [Envelope(fight_id, aggregate.version + n, event) for n, event in enumerate(events, 1)]
        )
        version = aggregate.version + len(events)
        self.repository.cache.put(fight_id, Aggregate(version, state, aggregate.master_key))
        return encode({"version": version, "events": events})

    def _decide(self, aggregate, body, creating):
        ruleset, fight = self.ruleset, aggregate.state
        command = ruleset.codec.creation(body) if creating else ruleset.codec.command(body)
        decision = decide(
            ruleset, fight, command, context_of(ruleset, fight, command, GM, aggregate.master_key)
        )
        record = replace(decision.record, version=fight.record.version + 1)
        return Fight(record, decision.plays[-1]), decision.events

    def replay(self, fight_id):
        record, play = self.ruleset.blank.record, self.ruleset.blank.play
        for envelope in self.events.get(fight_id):
            play = envelope.event.evolve(play)
            if isinstance(envelope.event, RecordEvent):
                record = envelope.event.note(record)
        return play


def _trivial(hps, body):
    command, face = msgspec.json.decode(body), random.randint(1, 6)
    events = [{"declared": command["type"]}, {"rolled": face}, {"damaged": 0, "by": face}]
    return (hps[0] - face, *hps[1:]), events


def create_app():
    peer = Peer(os.environ["PEER_DATABASE_URL"], RULESETS.get(os.environ["PEER_RULESET"]))
    bus, app = redis.Redis.from_url(os.environ["PEER_REDIS_URL"]), FastAPI()

    def command(fight_id, body):
        answer = peer.command(fight_id, body)
        bus.publish(f"peer:{fight_id}", answer)
        return Response(answer, media_type="application/json")

    @app.post("/blocking/{fight_id}")
    async def blocking(fight_id: UUID, request: Request):
        return command(fight_id, await request.body())

    @app.post("/threaded/{fight_id}")
    async def threaded(fight_id: UUID, request: Request):
        return await run_in_threadpool(command, fight_id, await request.body())

    @app.post("/create/{fight_id}/{master_key}")
    async def create(fight_id: UUID, master_key: str, request: Request):
        return Response(peer.create(fight_id, await request.body(), bytes.fromhex(master_key)))

    return app
