"""The font of the board's picture: one of the system's that has Japanese, or else Pillow's own."""

from contextlib import suppress
from functools import cache

from PIL import ImageFont

# Pillow looks for these in the system's font folders: Linux's first, then macOS's and Windows's.
JAPANESE_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJKjp-Regular.otf",
    "NotoSansCJK-VF.ttc",
    "ipaexg.ttf",
    "ipag.ttf",
    "Hiragino Sans GB.ttc",
    "YuGothM.ttc",
    "meiryo.ttc",
    "msgothic.ttc",
)

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@cache
def japanese_font() -> str | None:
    for name in JAPANESE_FONTS:
        with suppress(OSError):
            return str(ImageFont.truetype(name).path)
    return None


class Lettering:
    def __init__(self, path: str | None) -> None:
        self._path = path

    def font(self, size_px: int) -> Font:
        return _font(self._path, size_px)

    def can_write(self, text: str) -> bool:
        return self._path is not None or text.isascii()


@cache
def _font(path: str | None, size_px: int) -> Font:
    return ImageFont.load_default(size_px) if path is None else ImageFont.truetype(path, size_px)
