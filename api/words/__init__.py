"""The sentences of the page and of the Owlbear extension. Game terms are in the glossaries instead.

The JavaScript has each sentence in English, as `t("Waiting for {names}", { names })`. The TOML files here
give its Japanese. They are read as one, so a sentence is translated once, in whichever file fits best.
A reason that the page fills in for the GM goes in `USUAL_REASONS` instead, since the log translates it too.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ransen.domain.explain.usual_reasons import USUAL_REASONS
from ransen.domain.kernel.base.glossary import Words


@cache
def sentences() -> Mapping[str, Words]:
    """By their English."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    own = {en: Words(en, ja) for file in files for en, ja in tomllib.loads(file.read_text("utf-8")).items()}
    return own | {words.en: words for words in USUAL_REASONS}
