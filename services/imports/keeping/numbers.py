"""The table's abilities that wait for their numbers, and a player's abilities as the GM accepts the sheet."""

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.abilities.ability import ref_of
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.model.sheet import SwordSheet
from ransen.services.base.fair_work import FairWork
from ransen.services.imports.abilities.matching import Matcher, is_counted, is_owned
from ransen.services.imports.abilities.names import key_of
from ransen.services.imports.abilities.reminders import is_reminder, kind_of
from ransen.services.imports.abilities.review import ImportedAbility, Match
from ransen.services.imports.formats import Answers
from ransen.services.imports.interview import ImportNote, ImportQuestion, Interview
from ransen.services.tables.content import Contents


class WaitingAbilities(Struct):
    """Each is a reminder until its `questions` are answered. Nothing is stored unless `ready`."""

    ready: bool
    abilities: list[ImportedAbility]
    questions: list[ImportQuestion]
    notes: list[ImportNote]


async def give_numbers(
    contents: Contents, work: FairWork, table_id: str, ruleset: Ruleset, answers: Answers
) -> WaitingAbilities:
    content = (await contents.current(table_id, ruleset)).whole
    waiting, completed = await work.run(table_id, lambda: _answered(content, answers))
    if completed is not None:
        await contents.merge(table_id, ruleset, completed)
    return waiting


def _answered(content: Content, answers: Answers) -> tuple[WaitingAbilities, Content | None]:
    """With the entries to store, if the answers complete any."""
    interview = Interview(_by_the_tables_ids(content, answers))
    reviews, completed = [], None
    if isinstance(content, SwordContent):
        matcher = Matcher(content, interview)
        reviews = [review for entry in content.abilities if (review := matcher.awaited(entry)) is not None]
        if interview.complete and answers and any(each.match is Match.TEMPLATE for each in reviews):
            completed = matcher.new_content
    interview.report_unused_answers()
    questions = list(interview.questions.values())
    return WaitingAbilities(interview.complete, reviews, questions, interview.notes), completed


def _by_the_tables_ids(content: Content, answers: Answers) -> Answers:
    """A file that was not saved first may spell an ability otherwise than the table now does."""
    held = content.section("abilities")
    ids = {key_of(each): each for each in held}
    renamed = {}
    for question, answer in answers.items():
        ability, dot, parameter = question.rpartition(".")
        renamed[(ability if ability in held else ids.get(key_of(ability), ability)) + dot + parameter] = (
            answer
        )
    return renamed


def adopted(content: Content, sheet: Sheet) -> tuple[Sheet, Content | None]:
    """Matches what a player's sheet carries with the table's content, which its import could not see."""
    if not (isinstance(sheet, SwordSheet) and isinstance(content, SwordContent) and sheet.carried_abilities):
        return sheet, None
    matcher, ids, kept = Matcher(content, Interview({})), {}, []
    for entry in sheet.carried_abilities:
        is_bare_name = is_reminder(entry) or (entry.template is not None and not entry.arguments)
        if is_counted(entry):
            kept.append(entry)
        elif not is_owned(entry) and is_bare_name:
            ids[entry.id] = str(
                matcher.named(entry.name or entry.id, kind_of(entry) or str(entry.template)).id
            )
        elif (found := matcher.on_table(entry.name or entry.id)) is not None and not is_reminder(found):
            ids[entry.id] = found.id
        elif found is not None and found.id == entry.id:
            matcher.entries["abilities"][entry.id] = entry
        else:
            kept.append(entry)
    abilities = [
        ids.get(each, each) if isinstance(each, str) else replace(each, id=ids.get(ref_of(each).id, each.id))
        for each in sheet.abilities
    ]
    sheet = replace(sheet, abilities=tuple(dict.fromkeys(abilities)), carried_abilities=tuple(kept))
    return sheet, matcher.new_content
