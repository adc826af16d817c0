"""Stands in for Discord's REST API and gateway, and notes each breach of its documented limits."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass, field

from aiohttp import web

GUILD, CHANNEL, APPLICATION = "10", "20", "30"
EPHEMERAL = 64
MAY_POST = str(1 << 10 | 1 << 11 | 1 << 15)
JOINED = "2026-01-01T00:00:00+00:00"


def user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


def reply(body, status=200, **headers):
    # discord.py takes a body for JSON only if its type has no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers
    )


def buttons(message):
    return {
        each["label"]: each["custom_id"]
        for row in message.get("components", [])
        for each in row["components"]
    }


@dataclass
class Answer:
    """What the bot did with one interaction."""

    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    messages: list = field(default_factory=list)
    choices: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(each.get("content") or "" for each in self.messages)


class Discord:
    def __init__(self):
        self.channel, self.commands, self.breaches, self.answers = [], [], [], {}
        self.ids = itertools.count(1000)
        self.socket = None
        # While `limited`, posts get 429. While `silent`, they are taken but not answered.
        self.limited = self.silent = False
        self.refused_posts = 0

    async def __aenter__(self):
        app = web.Application()
        app.add_routes(
            [
                web.get("/", self.gateway),
                web.get("/users/@me", self.fixed(user(APPLICATION))),
                web.get("/oauth2/applications/@me", self.fixed(self.application())),
                web.put("/applications/{id}/commands", self.register),
                web.post("/interactions/{id}/{token}/callback", self.acknowledge),
                web.post("/webhooks/{id}/{token}", self.follow_up),
                web.delete("/webhooks/{id}/{token}/messages/@original", self.delete_answer),
                web.post(f"/channels/{CHANNEL}/messages", self.post),
                web.patch(f"/channels/{CHANNEL}/messages/{{id}}", self.edit),
            ]
        )
        self.runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self.runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.runner.cleanup()

    def fixed(self, body):
        async def handle(_):
            return reply(body)

        return handle

    def application(self):
        blank = dict.fromkeys(
            ["name", "description", "icon", "bot_public", "bot_require_code_grant", "verify_key"]
        )
        return blank | {"id": APPLICATION, "owner": user(1)}

    def require(self, holds, limit):
        if not holds:
            self.breaches.append(limit)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            if frame.json()["op"] == 1:
                await socket.send_json({"op": 11})
            elif frame.json()["op"] == 2:
                self.socket = socket
                session = {"session_id": "s", "resume_gateway_url": f"ws://{self.address}/"}
                await self.dispatch("READY", session | {"user": user(APPLICATION), "guilds": []})
        return socket

    async def dispatch(self, name, data):
        await self.socket.send_json({"op": 0, "t": name, "s": next(self.ids), "d": data})

    async def register(self, request):
        self.commands = await request.json()
        for each in [*self.commands, *(option for it in self.commands for option in it["options"])]:
            texts = [each["description"], each["description_localizations"]["ja"]]
            self.require(all(1 <= len(text) <= 100 for text in texts), "description")
        return reply([])

    async def read(self, request):
        if request.content_type == "application/json":
            message = await request.json()
        else:
            form = await request.post()
            message = json.loads(form["payload_json"]) | {"file": form["files[0]"].file.read()}
        rows, content = message.get("components", []), message.get("content") or ""
        ids = [each["custom_id"] for row in rows for each in row["components"]]
        self.require(len(content) <= 2000, "message length")
        self.require(content.strip() or "file" in message, "empty message")
        self.require(len(rows) <= 5 and all(len(row["components"]) <= 5 for row in rows), "buttons")
        self.require(len(set(ids)) == len(ids) and all(len(id) <= 100 for id in ids), "button ids")
        self.require(all(1 <= len(label) <= 80 for label in buttons(message)), "button labels")
        self.require(len(message.get("nonce", "")) <= 25, "nonce")
        self.require(message.get("allowed_mentions", {}).get("parse") == [], "mentions are parsed")
        return message | {"id": str(next(self.ids))}

    def stored(self, message):
        plain = {"type": 0, "content": "", "channel_id": CHANNEL, "author": user(APPLICATION)}
        return reply(plain | {"id": message["id"]})

    async def post(self, request):
        message = await self.read(request)
        if self.limited:
            self.refused_posts += 1
            return reply({"retry_after": 0.5, "global": False}, 429, Via="1.1 google")
        same = [
            each for each in self.channel if message["enforce_nonce"] and each["nonce"] == message["nonce"]
        ]
        self.channel += [] if same else [message]
        if self.silent:
            await asyncio.Event().wait()
        return self.stored(same[0] if same else message)

    async def edit(self, request):
        (message,) = [each for each in self.channel if each["id"] == request.match_info["id"]]
        message["components"] = (await request.json())["components"]
        return self.stored(message)

    async def acknowledge(self, request):
        answer, body = self.answers[request.match_info["token"]], await request.json()
        self.require(not answer.acknowledged.is_set(), "acknowledged twice")
        answer.acknowledged.set()
        if body["type"] == 8:
            answer.choices = body["data"]["choices"]
            texts = [each[part] for each in answer.choices for part in ("name", "value")]
            self.require(len(answer.choices) <= 25 and all(1 <= len(it) <= 100 for it in texts), "choices")
            answer.finished.set()
        else:
            self.require(body["data"]["flags"] & EPHEMERAL, "a public answer")
        return reply({"interaction": {"id": request.match_info["id"]}})

    async def follow_up(self, request):
        answer, message = self.answers[request.match_info["token"]], await self.read(request)
        self.require(answer.acknowledged.is_set(), "a follow-up before the acknowledgement")
        self.require(message["flags"] & EPHEMERAL, "a public answer")
        answer.messages.append(message)
        answer.finished.set()
        return self.stored(message)

    async def delete_answer(self, request):
        self.answers[request.match_info["token"]].finished.set()
        return web.Response(status=204)

    async def begin(self, who, type, data, locale="en-US"):
        id = str(time.time_ns())
        answer = self.answers[id] = Answer()
        member = {"user": user(who), "roles": [], "joined_at": JOINED, "flags": 0}
        channel = {"id": CHANNEL, "type": 0, "name": "table", "position": 0}
        place = {
            "guild_id": GUILD,
            "channel": channel,
            "app_permissions": MAY_POST,
            "attachment_size_limit": 2**23,
        }
        ids = {"id": id, "token": id, "application_id": APPLICATION, "version": 1}
        await self.dispatch(
            "INTERACTION_CREATE",
            place | ids | {"type": type, "data": data, "member": member, "locale": locale},
        )
        return answer

    async def interact(self, *arguments, **options):
        answer = await self.begin(*arguments, **options)
        await asyncio.wait_for(answer.finished.wait(), 30)
        return answer

    def slash_data(self, command, **options):
        """A number among the options is a user."""
        users = {str(value): user(value) for value in options.values() if isinstance(value, int)}
        given = [
            {"name": n, "type": 6 if isinstance(v, int) else 3, "value": str(v)} for n, v in options.items()
        ]
        return {"name": command, "type": 1, "options": given, "resolved": {"users": users}}

    async def slash(self, who, command, locale="en-US", **options):
        return await self.interact(who, 2, self.slash_data(command, **options), locale)

    async def suggest(self, who, command, **typed):
        data = self.slash_data(command, **typed)
        data["options"][0]["focused"] = True
        return {each["name"]: each["value"] for each in (await self.interact(who, 4, data)).choices}

    async def press(self, who, button):
        return await self.interact(who, 3, {"component_type": 2, "custom_id": button})

    @property
    def text(self):
        return "\n".join(each.get("content") or "" for each in self.channel)
