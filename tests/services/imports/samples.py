"""Small files of our own invention, in the formats of other tools."""

import base64
import io
import json
import zipfile
from xml.sax.saxutils import escape, quoteattr

from ransen.domain.rulesets import RULESETS
from ransen.services.imports.formats import Upload, read_file

MIB = 2**20
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def read(data, answers=None, ruleset=None, contents=None):
    starters = {each.id: each.starter for each in RULESETS.values()}
    return read_file(Upload(data, answers or {}, ruleset, starters | (contents or {}), 64 * MIB))[0]


def sheets(result):
    assert result.ready, open_questions(result)
    return [json.loads(bytes(sheet)) for sheet in result.sheets]


def open_questions(result):
    return [question.id for question in result.questions if question.blocking]


def report(result):
    return "\n".join(note.text.en for note in result.notes)


def uvtt(walls=(), doors=(), windows=(), objects=(), size=(6, 5), origin=(0, 0), picture=PNG, **fields):
    """Points are given from the map's top left, and written as a cropped export writes them."""

    def points(line):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in line]

    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": points([(0, 0)])[0],
            "map_size": {"x": size[0], "y": size[1]},
            "pixels_per_grid": 64,
        },
        "line_of_sight": [points(line) for line in walls],
        "objects_line_of_sight": [points(line) for line in objects],
        "portals": [{"bounds": points(line), "closed": line in doors} for line in (*doors, *windows)],
        "lights": [],
        "image": base64.b64encode(picture).decode(),
    }
    return json.dumps(document | fields, indent="\t").encode()


def piece(name, values, at=(0, 0), location="table", size=1, image=""):
    """A pair is a resource: its current value and its maximum."""

    def data(label, value):
        if isinstance(value, tuple):
            resource = f'type="numberResource" currentValue="{value[0]}"'
            return f"<data {resource} name={quoteattr(label)}>{value[1]}</data>"
        return f"<data name={quoteattr(label)}>{escape(str(value))}</data>"

    pairs = values.items() if isinstance(values, dict) else values
    return f"""<character location.name="{location}" location.x="{at[0]}" location.y="{at[1]}" posZ="0">
  <data name="character">
    <data name="common"><data name="name">{escape(name)}</data><data name="size">{size}</data></data>
    <data name="image"><data type="image" name="imageIdentifier">{image}</data></data>
    <data name="detail"><data name="能力">{"".join(data(*pair) for pair in pairs)}</data></data>
  </data>
  <chat-palette dicebot="">2d6+1</chat-palette>
</character>"""


def terrain(at, width, depth, height=2, **attributes):
    sizes = {"name": "岩", "width": width, "depth": depth, "height": height}
    common = "".join(f'<data name="{name}">{value}</data>' for name, value in sizes.items())
    placed = {"mode": 3, "rotate": 0, "posZ": 0, "location.x": at[0], "location.y": at[1]} | attributes
    written = " ".join(f'{name}="{value}"' for name, value in placed.items())
    return f'<terrain {written}><data name="terrain"><data name="common">{common}</data></data></terrain>'


def room(*pieces, size=(8, 6), terrains=()):
    table = f'<game-table name="広場" width="{size[0]}" height="{size[1]}" imageIdentifier="floor">'
    table += "".join(terrains) + "</game-table>"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<room>{table}{"".join(pieces)}</room>'


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def upload(table, data, answers=None, by=None, **query):
    params = {"answers": json.dumps(answers or {}), **query}
    return (by or table.gm).request("POST", f"{table.path}/files", content=data, params=params)
