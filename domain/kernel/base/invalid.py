"""The error that a struct's `validate` raises, so that a form can word it and mark the field."""

from ransen.domain.kernel.base.glossary import Words


class InvalidValue(ValueError):
    """`field` is the field at fault. Where the check does not know that, `value` is what the field holds."""

    def __init__(self, en: str, ja: str = "", *, field: str | None = None, value: str | None = None) -> None:
        super().__init__(en)
        self.words = Words(en, ja)
        self.field = field
        self.value = value
