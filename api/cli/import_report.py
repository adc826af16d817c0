"""What `ransen import` says of a file: its notes, what became of each ability, and what changes."""

from collections.abc import Callable, Iterator

from ransen.domain.kernel.base.glossary import Words
from ransen.services.imports.abilities.review import Match
from ransen.services.imports.changes import ChangeKind
from ransen.services.imports.formats import ImportedFile
from ransen.services.imports.interview import NoteKind

Say = Callable[[Words], str]

NOTE_KINDS = {NoteKind.LEFT_OUT: Words("left out", "未対応"), NoteKind.ASSUMED: Words("assumed", "解釈")}
MATCHES = {
    Match.TABLE: Words("the table's own", "卓のデータ"),
    Match.TEMPLATE: Words("works", "自動処理"),
    Match.UNDERSTOOD: Words("read from its text", "本文から解釈"),
    Match.WAITING: Words("needs numbers", "数値待ち"),
    Match.REMINDER: Words("reminder only", "表示のみ"),
}
CHANGES = {
    ChangeKind.ADDED: Words("new", "追加"),
    ChangeKind.CHANGED: Words("updated", "更新"),
    ChangeKind.KEPT: Words("kept as it is", "そのまま残す"),
}
UNREAD = Words("left to the GM", "GM が処理")


def report(result: ImportedFile, say: Say, with_changes: bool) -> Iterator[str]:
    for note in result.notes:
        yield _line(say(NOTE_KINDS[note.kind]), note.subject, say(note.text))
    for ability in result.abilities:
        name = f"{ability.name} ({', '.join(ability.parts)})" if ability.parts else ability.name
        yield _line(say(MATCHES[ability.match]), name, "; ".join(map(say, ability.understood)))
        yield from (f"    {say(UNREAD)}: {' '.join(sentence.split())}" for sentence in ability.unread)
        if ability.match is Match.WAITING:
            asked = (each for each in result.questions if each.ability == ability.id)
            yield from (f"    -a '{each.id}=…'  {say(each.text)}" for each in asked)
    for change in result.changes if with_changes else ():
        if change.kind is not ChangeKind.SAME:
            yield _line(say(CHANGES[change.kind]), change.section, change.name, ", ".join(change.fields))


def _line(*parts: str) -> str:
    return ": ".join(filter(None, parts))
