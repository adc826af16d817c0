"""What an Udonarium room holds beside its pieces' numbers: terrain, sizes and portraits."""

import json

import pytest

from tests.services.imports.samples import PNG, piece, read, room, terrain, upload, zipped
from tests.support.client import ok

ANSWERS = {"side": "hostile", "speed": "10"}
ROUND_A_CELL = (((1, 2), (2, 2)), ((2, 1), (2, 2)), ((2, 2), (2, 3)), ((2, 2), (3, 2)))


@pytest.mark.parametrize(
    ("box", "walls"),
    [
        (terrain((100, 100), 1, 1), ROUND_A_CELL),
        (terrain((100, 100), 2, 0), (((2, 1), (2, 2)), ((3, 1), (3, 2)))),
        (terrain((100, 100), 2, 0, rotate=90), (((2, 1), (3, 1)), ((2, 2), (3, 2)))),
        (terrain((100, 100), 1, 1, height=0), ()),
        (terrain((100, 100), 1, 1, mode=1), ()),
        (terrain((100, 100), 1, 1, posZ=100), ()),
        (terrain((0, 0), 3, 3), ()),
        (terrain((100, 100), "nan", "inf"), ROUND_A_CELL),
    ],
    ids=["block", "thin wall", "turned", "flat", "floor only", "overhead", "stood on", "no size"],
)
def test_terrain_becomes_the_walls_round_its_footprint(box, walls):
    save = room(piece("Imp", {"HP": 3}), terrains=[box])
    assert read(save.encode(), ANSWERS, "elona").map.walls == walls


def test_large_pieces_keep_their_size_and_nobody_overlaps_or_is_stuck_in_a_pillar():
    pieces = [
        piece("Ogre", {"HP": 9}, (50, 50), size="３"),
        piece("Imp", {"HP": 3}, (100, 100), size=0.5),
        *(piece(f"Bat {n}", {"HP": 1}, (300, 200), "common") for n in range(2)),
    ]
    save = room(*pieces, terrains=[terrain((300, 200), 1, 1)])
    ogre, imp, *bats = (json.loads(bytes(each)) for each in read(save.encode(), ANSWERS, "elona").sheets)
    assert (ogre["position"], ogre["size"], imp.get("size", 1)) == ([1, 1], 3, 1)
    assert not all(1 <= place <= 3 for place in imp["position"])
    assert bats[0]["position"] != bats[1]["position"]


def test_a_pieces_picture_is_stored_as_its_portrait(table):
    save = zipped({"data.xml": room(piece("Imp", {"HP": 3}, image="face")), "face.png": PNG})
    [sheet] = ok(upload(table, save, ANSWERS, ruleset="elona"))["sheets"]
    assert table.seat().get(f"{table.path}/pictures/{sheet['portrait']}").content == PNG


def test_a_map_of_the_largest_importable_size_goes_into_a_fight_that_exists(table):
    walls = [[[x, y], [x, y + 1]] for x in range(250) for y in range(100)]
    fight, edit = (
        table.fight("elona", []),
        {"type": "EditMap", "map": {"width": 250, "height": 101, "walls": walls}},
    )
    assert fight.send(edit, by=table.seat()).status_code == 413
    ok(fight.send(edit))
    assert len(fight.read()["map"]["walls"]) == 25_000
