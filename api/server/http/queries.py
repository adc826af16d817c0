"""Query parameters that several routes take."""

from typing import Annotated

from msgspec import Meta

from ransen.api.server.http.route import Query
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.values import MAX_VERSION, Version

Cursor = Annotated[int, Meta(ge=0, le=MAX_VERSION, description="Begin with the commit after this version.")]
WithProof = Annotated[bool, Meta(description="Add the exact public bytes, for checking the hash chain.")]
WithText = Annotated[
    Language, Meta(description="Add each commit's `text` and open `prompt`, in this language.")
]
AfterHash = Annotated[
    str,
    Meta(
        pattern="^[0-9a-f]{64}$",
        description="The hash of the commit `after`. The feed refuses to resume on a different history.",
    ),
]


class AtQuery(Query):
    at: Annotated[Version, Meta(description="Show the fight as it stood at this version.")] | None = None


class FeedQuery(Query):
    after: Cursor | None = None
    after_hash: AfterHash | None = None
    view: Annotated[bool, Meta(description="Add to each message the view after its commit.")] = False
    proof: WithProof = False
    lang: WithText | None = None

    def __post_init__(self) -> None:
        if self.after_hash and not self.after:
            raise ValueError("`after_hash` needs `after`, the version of the commit that has this hash")


class InLanguage(Query):
    lang: Language = Language.EN
