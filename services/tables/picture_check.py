"""Refuses a map or a sheet that names a picture which the table lacks, and so would show none."""

from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.vocabulary import names_in
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.services.base.errors import Unprocessable
from ransen.services.fights.fights import Loaded
from ransen.services.tables.pictures import PICTURE_FIELDS, Pictures

UNKNOWN_PICTURE = Unprocessable.declare(
    "unknown_picture",
    "The table has no picture '{picture}'. Upload it first, and use the id in the answer. {hint}",
    "画像「{picture}」はこの卓にありません。先にアップロードしてください。{hint}",
)


async def require_pictures(pictures: Pictures, loaded: Loaded, command: AnyCommand) -> None:
    """A picture that one of the table's fights names already may stay, and be carried over to the next.

    It may have been deleted since, or an old import may have come without it.
    """
    if not (named := names_in(command, PICTURE_FIELDS)):
        return
    play = loaded.state.play
    in_fight = {play.map.picture, *(each.sheet.portrait for each in play.combatants.values())}
    kept = [each.id for each in await pictures.summaries(loaded.fight.table)]
    for picture in named:
        if picture in in_fight or picture in kept:
            continue
        if not await pictures.is_in_a_fight(loaded.fight.table, picture):
            raise UNKNOWN_PICTURE(picture=picture, hint=did_you_mean(picture, kept))
