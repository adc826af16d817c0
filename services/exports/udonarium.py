"""One character as Udonarium saves it. A room is never written: loading one would wipe the table."""

import io
import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ransen.services.exports.piece import Piece

# A name may hold these two, and XML may not.
NOT_IN_XML = re.compile("[\ufffe\uffff]")


def to_udonarium(piece: Piece) -> bytes:
    character = _character(piece)
    indent(character)
    document = '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(character, encoding="unicode")
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(ZipInfo("data.xml"), NOT_IN_XML.sub("\ufffd", document), ZIP_DEFLATED)
    return packed.getvalue()


def _character(piece: Piece) -> Element:
    character = Element("character", {"location.name": "table", "location.x": "0", "location.y": "0"})
    root = _data(character, "character")
    _data(_data(root, "image"), "imageIdentifier", type="image")
    common = _data(root, "common")
    _data(common, "name", piece.name)
    _data(common, "size", str(piece.size))
    _fill_detail(_data(root, "detail"), piece)
    SubElement(character, "chat-palette", dicebot=piece.dice_bot).text = "\n".join(piece.card.palette)
    return character


def _fill_detail(detail: Element, piece: Piece) -> None:
    if piece.gauges:
        resources, abilities = _data(detail, "リソース"), _data(detail, "能力")
        for gauge in piece.gauges:
            _data(
                resources,
                gauge.label,
                str(gauge.maximum),
                type="numberResource",
                currentValue=str(gauge.value),
            )
        for label, value in piece.card.numbers.items():
            _data(abilities, label, str(value))
    _data(_data(detail, "情報"), "状態", piece.memo, type="note")


def _data(parent: Element, name: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, "data", attributes, name=name)
    element.text = text
    return element
