"""A stand-in for the PlanarAlly server, with the behaviour that 2026.1.2 showed a bridge."""

import socketio
from aiohttp import web

from tests.support.server import free_port

GAME = "/planarally"


class StandIn:
    """A change is stored, unless it is part of a drag, and is passed on to everyone but its sender."""

    def __init__(self):
        self.port, self.shapes = free_port(), {}
        self.url = f"http://127.0.0.1:{self.port}"

    async def start(self):
        app, self.sio = web.Application(), socketio.AsyncServer()
        self.sio.attach(app)
        app.router.add_post("/api/login", self.log_in)
        self.sio.on("connect", lambda _, request: "session=dm" in request.get("HTTP_COOKIE", ""), GAME)
        self.sio.on("*", self.handle, GAME)
        self.runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", self.port).start()

    async def kill(self):
        for connection in self.runner.server.connections:
            connection.force_close()
        await self.sio.shutdown()
        await self.runner.cleanup()

    async def log_in(self, _):
        response = web.json_response({"email": None})
        response.set_cookie("session", "dm")
        return response

    async def handle(self, event, sender, data=None):
        match event:
            case "Location.Load":
                floor = {"layers": [{"name": "tokens", "shapes": list(self.shapes.values())}]}
                return await self.sio.emit("Board.Floor.Set", floor, sender, namespace=GAME)
            case "Shape.Get":
                return {"shape": self.shapes[data]}
            case "Shape.Add":
                self.shapes[data["shape"]["uuid"]] = data["shape"]
            case "Shapes.Position.Update":
                for moved in [] if data["temporary"] else data["shapes"]:
                    self.shapes[moved["uuid"]] |= dict(zip("xy", moved["position"]["points"][0], strict=True))
                data = data["shapes"]
            case "Shape.Options.Tracker.Update":
                self.shapes[data["shape"]]["trackers"][0] |= data
        return await self.sio.emit(event, data, skip_sid=sender, namespace=GAME)

    campaign = "Friday & after"

    def token(self, uuid, **fields):
        return {"uuid": uuid, "angle": 0, **fields}
