"""An alchemist's material cards, which are the items `green-1` to `green-4` and so on."""

from ransen.domain.kernel.base.glossary import Words

CARDS = {
    "red": Words("red", "赤"),
    "green": Words("green", "緑"),
    "black": Words("black", "黒"),
    "white": Words("white", "白"),
    "gold": Words("gold", "金"),
}
CARD_RANKS = ("B", "A", "S", "SS")

TERMS = {
    f"{colour}-{rank}": Words(f"{name.en} card {letters}", f"{name.ja}のカード{letters}")
    for colour, name in CARDS.items()
    for rank, letters in enumerate(CARD_RANKS, 1)
}
