"""Maps a piece's labels to the sheet's numbers. It asks, unless a label has the number's own name."""

from collections.abc import Mapping, Sequence
from functools import partial

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.pieces import HP, MP, Stat
from ransen.services.imports.interview import Choice, ImportQuestion, Interview
from ransen.services.imports.piece import Piece, folded
from ransen.services.imports.typed import Unclear, is_blank, number, number_between, quoted

MAX_CHOICES = 100

# A folded label, or one number for every piece.
Source = str | int


class Labels:
    def __init__(self, ruleset: Ruleset, pieces: Sequence[Piece], interview: Interview) -> None:
        self._interview = interview
        values = [(key, value) for piece in pieces for key, value in piece.values.items()]
        self._labels = {key: value.label for key, value in values}
        numeric = {value.label: None for _, value in values if number(value.text) is not None}
        self._choices = [Choice(label, Words(label, label)) for label in list(numeric)[:MAX_CHOICES]]
        asked = {stat: self._ask(stat) for stat in (HP, MP, *ruleset.pieces.stats)}
        self._sources = {stat: source for stat, source in asked.items() if source is not None}
        self._report([stat for stat, source in asked.items() if source is None and not stat.required])

    def numbers_of(self, piece: Piece, piece_id: str) -> dict[str, int]:
        """By the sheet's field. What the piece lacks, or holds as no number, is asked for."""
        numbers = {}
        for stat, source in self._sources.items():
            if isinstance(source, int):
                numbers[stat.field] = source
            elif stat.required or source in piece.values:
                numbers |= self._read(piece, piece_id, stat, source)
            else:
                label = quoted([self._labels[source]])
                en, ja = (
                    f"It has no {label}, so {stat.words.en} is unset.",
                    f"{label} がないため、{stat.words.ja}は未設定です。",
                )
                self._interview.assumed(en, ja, piece.name)
        return numbers

    def _read(self, piece: Piece, piece_id: str, stat: Stat, source: str) -> Mapping[str, int]:
        value = piece.values.get(source)
        text, current = (value.text, value.current) if value else ("", None)
        read = partial(self._number, piece, piece_id, stat)
        if current is None or stat not in (HP, MP):
            return {stat.field: read(stat.field, stat.words, text if current is None else current)}
        now = read(stat.field, stat.words, current)
        words = Words(f"maximum {stat.words.en}", f"最大{stat.words.ja}")
        return {stat.field: now, f"max_{stat.field}": read(f"max_{stat.field}", words, text, max(now, 0))}

    def _number(
        self,
        piece: Piece,
        piece_id: str,
        stat: Stat,
        field: str,
        words: Words,
        text: str,
        least: int | None = None,
    ) -> int:
        least = stat.least if least is None else least
        try:
            return number_between(least, stat.most, text)
        except Unclear:
            has = quoted([text])
            question = Words(
                f"{piece.name}: {words.en}? The piece has {has}.",
                f"{piece.name}: {words.ja}は？（コマの値: {has}）",
            )
            return self._interview.number(f"{piece_id}.{field}", question, least, stat.most)

    def _ask(self, stat: Stat) -> Source | None:
        names = map(folded, (stat.words.ja, stat.words.en, stat.field))
        namesake = next((name for name in names if name in self._labels), None)
        question = ImportQuestion(
            id=stat.field,
            text=Words(
                f"{stat.words.en}: which label holds it? Or give one number for all.",
                f"{stat.words.ja}: どの項目の値ですか？ 全員に共通の数値も入力できます。",
            ),
            required=stat.required and namesake is None,
            choices=self._choices,
            suggestion=namesake and self._labels[namesake],
        )
        source = self._interview.ask(question, partial(self._source, stat))
        return namesake if question.answer is None else source

    def _source(self, stat: Stat, answer: str) -> Source | None:
        if folded(answer) in self._labels:
            return folded(answer)
        if number(answer) is not None:
            return number_between(stat.least, stat.most, answer)
        if is_blank(answer) and not stat.required:
            return None
        raise Unclear(
            "No piece has that label, and it is no number.", "その項目を持つコマがなく、数値でもありません。"
        )

    def _report(self, unset: Sequence[Stat]) -> None:
        read = {stat: self._labels[key] for stat, key in self._sources.items() if isinstance(key, str)}
        if read:
            en = ", ".join(f"{stat.words.en} from “{label}”" for stat, label in read.items())
            ja = "、".join(f"{stat.words.ja}←“{label}”" for stat, label in read.items())
            self._interview.assumed(f"Read: {en}.", f"読み取り元: {ja}")
        if unset:
            en, ja = ", ".join(stat.words.en for stat in unset), "、".join(stat.words.ja for stat in unset)
            self._interview.assumed(
                f"Left at 0, or the rules' default: {en}.", f"0 またはルールの既定値のまま: {ja}"
            )
        if unread := quoted(label for label in self._labels.values() if label not in read.values()):
            self._interview.left_out(
                f"Labels that were not read: {unread}.", f"読み取らなかった項目: {unread}"
            )
