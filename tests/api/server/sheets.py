"""Small Elona fights whose course is the same whatever the server's dice do."""

START = {"type": "StartFight"}


def sheet(id, side, x, **fields):
    return {"id": id, "side": side, "position": [x, 0], "hp": 500, "speed": 0, **fields}


def hero(**fields):
    """So fast that it has many turns in a row."""
    return sheet("hero", "friendly", 0, **{"speed": 200, "pc": True, **fields})


def duel(table, seat=None, **fields):
    """A running fight in which `hero` holds the turn."""
    fight = table.fight("elona", [hero(seat=seat and seat.id), sheet("imp", "hostile", 1)], **fields)
    fight.do("StartFight")
    return fight


def evade_prompt(table, seat, **fields):
    """A fight, and the open prompt in which the seat's `hero` may evade a sure hit."""
    club = {"id": "club", "kind": "melee", "damage": "1D2+2"}
    imp = sheet("imp", "hostile", 1, speed=200, skills={"tactics": 100}, weapons=[club])
    fight = table.fight("elona", [hero(speed=0, seat=seat.id, feats=["evade"]), imp], **fields)
    fight.do("StartFight")
    while True:  # A critical hit cannot be evaded.
        # A prompt with a short deadline may have expired by the next request, so it is read at its version.
        attack = fight.do("DeclareAttack", actor="imp", target="hero")
        if prompt := fight.read(at=attack["version"])["prompt"]:
            return fight, prompt
        if "EndTurn" in offered(fight, "imp"):
            fight.do("EndTurn", actor="imp")


def offered(fight, actor):
    return {offer["command"]["type"] for offer in fight.read("/actions", actor=actor)["actions"]}


def hp_of(fight, id):
    return next(each["hp"] for each in fight.read()["combatants"] if each["id"] == id)


def end_turn(actor="hero"):
    return {"type": "EndTurn", "actor": actor}


def roll(formula="2D6"):
    """A command that is always legal, and rolls dice."""
    return {"type": "RollDice", "formula": formula}


def problem(response):
    assert response.headers["content-type"] == "application/problem+json", response.text
    return response.status_code, response.json()["code"]
