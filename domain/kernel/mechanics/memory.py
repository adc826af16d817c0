"""What a table remembers from one fight to the next, for the length of a play session."""

from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.state import Play


class TableTaught(Event[Play], frozen=True, tag="TableTaught"):
    """The table remembers this for the play session, if it has no result for the topic yet (S2)."""

    topic: str
    level: Public[str]
