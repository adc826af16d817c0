"""Asks for a template's numbers. Until they are given, the ability is a reminder under its own name."""

from collections.abc import Mapping
from functools import partial

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import MAX_NUMBER
from ransen.domain.kernel.engine.names import glossary_of
from ransen.domain.kernel.model.abilities.templates import Parameter, ParameterType, Template
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from ransen.domain.sword_world.words.cards import CARDS
from ransen.services.imports.abilities.draft import normal
from ransen.services.imports.abilities.terms import ELEMENTS, STATS, element_of, id_of
from ransen.services.imports.interview import Choice, ImportQuestion, Input, Interview
from ransen.services.imports.typed import Unclear, number, number_between, quoted

Arguments = dict[str, int | str]

# A sheet does not say which of these a card is. The second takes some of the first one's parameters.
VARIANTS = {
    "card": {
        "card": Words("An opponent", "敵"),
        "boon_card": Words("An ally, with no check", "味方（判定なし）"),
    }
}
NOT_USED = Words(
    "This is not used for that choice. Clear it.", "その選択では使いません。空欄にしてください。"
)
STILL_NEEDED = Words(
    "This is needed too. Give it, or clear the ability's other answers so that it waits.",
    "この値も必要です。入力するか、この能力のほかの欄を空にして後回しにしてください。",
)


def ask_arguments(
    interview: Interview, content: SwordContent, ability_id: str, template: Template
) -> tuple[Template, Arguments | None]:
    """The template, and its numbers unless any is missing. Those with a default are not asked for."""
    if not template.needs_numbers:
        return template, {}
    chosen, missing = template, []
    if variants := VARIANTS.get(template.id):
        which = ImportQuestion(
            id=f"{ability_id}.template",
            text=Words("It is used on", "使う相手"),
            kind=Input.CHOICE,
            required=False,
            choices=[Choice(*each) for each in variants.items()],
            ability=ability_id,
        )
        answer = interview.ask(which, partial(_chosen, variants))
        chosen, missing = content.templates[answer or template.id], [] if answer else [which]
    arguments: Arguments = {}
    for parameter in (each for each in template.parameters if each.default is None):
        question = _question(content, ability_id, parameter)
        value = interview.ask(question, partial(read_argument, content, parameter))
        if parameter.id not in (each.id for each in chosen.parameters):
            question.problem = NOT_USED if question.answer else None
        elif value is not None:
            arguments[parameter.id] = value
        elif parameter.required or question.problem:
            missing.append(question)
    for question in missing if arguments else ():
        question.problem = question.problem or STILL_NEEDED
    return chosen, None if missing else arguments


def described(template: Template) -> list[Words]:
    """What it does, and the defaults that it takes."""
    defaults = [each for each in template.parameters if each.default is not None]
    return [
        Words(f"{template.name}: {template.text}", f"{template.name_ja}：{template.text_ja}"),
        *(Words(f"{each.label}: {each.default}", f"{each.label_ja}：{each.default}") for each in defaults),
    ]


def read_argument(content: SwordContent, parameter: Parameter, answer: str) -> int | str:
    """Raises `Unclear`."""
    if parameter.type is ParameterType.NUMBER:
        return number_between(
            -MAX_NUMBER if parameter.minimum is None else parameter.minimum, MAX_NUMBER, answer
        )
    if parameter.type in (ParameterType.QUANTITY, ParameterType.FORMULA):
        whole = number(answer)
        if (whole or 0) > 0 and "(negative)" in parameter.label:
            raise Unclear(
                f"This is a penalty. Write -{whole}.", f"ペナルティなので、-{whole} と入力してください。"
            )
        return normal(answer) if whole is None else whole
    if parameter.id == "element":
        return element_of(answer) or answer
    if not (options := _options(content, parameter)):
        return answer
    return _chosen(options, answer)


def _chosen(options: Mapping[str, Words], answer: str) -> str:
    chosen = id_of(answer, options) or id_of(answer, STATS)
    if chosen is None or chosen not in options:
        raise Unclear(f"Choose one of {quoted(options)}.", f"{quoted(options)} から選んでください。")
    return chosen


def _question(content: SwordContent, ability_id: str, parameter: Parameter) -> ImportQuestion:
    options = _options(content, parameter)
    kind = Input.NUMBER if parameter.type is ParameterType.NUMBER else Input.TEXT
    text = Words("Card", "カード") if parameter.id == "card" else Words(parameter.label, parameter.label_ja)
    return ImportQuestion(
        id=f"{ability_id}.{parameter.id}",
        text=text if parameter.required else Words(f"{text.en} (if any)", f"{text.ja}（あれば）"),
        kind=Input.CHOICE if options else kind,
        required=False,
        choices=[Choice(*each) for each in (ELEMENTS if parameter.id == "element" else options).items()],
        ability=ability_id,
    )


def _options(content: SwordContent, parameter: Parameter) -> Mapping[str, Words]:
    if parameter.id == "card":
        return CARDS
    if parameter.type is ParameterType.CONDITION:
        return {it.id: Words(it.name or it.id, it.name_ja or it.name or it.id) for it in content.conditions}
    usual = {ParameterType.STAT: SWORD_WORLD.stats, ParameterType.RESIST: ("fortitude", "willpower")}
    ids = parameter.choices or usual.get(parameter.type, ())
    return {each: glossary_of(SWORD_WORLD).terms.get(each, Words(each, each)) for each in ids}
