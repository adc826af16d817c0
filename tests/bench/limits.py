"""The CPU time of the costliest requests that a table can send, in this process."""

from functools import partial
from time import process_time

from ransen.domain.kernel.base.refusal import Refusal
from tests.bench.report import Row
from tests.support import costly

REQUESTS = {
    "Legal actions of 50 weapons and 50 feats among 64": costly.weapons_by_feats,
    "Legal actions just under their limit": partial(costly.weapons_by_feats, 15, 14),
    "A preview of an area on 63 monsters of 31 parts": costly.area_preview,
    "`Improvise` with 20 effects of 100D6 on 500": costly.improvising,
    "`StartFight` with 250 PCs and 250 kinds": costly.knowledge_checks,
    "Replaying 25,000 walls and 200 rewinds": costly.rewound_walls,
    "A `Batch` that fells 500": costly.full_batch,
    "A round's end with 400 effects on each of 500": costly.ticking,
    "An area on 500 who each have five triggers for anyone's damage": costly.watched_blast,
    "An area on 500 who each have 1,000 modifiers of damage": costly.guarded_blast,
}


async def limits(backends):
    for what, set_up in REQUESTS.items():
        request, outcome = set_up(), "answered"
        began = process_time()
        try:
            request()
        except Refusal as refusal:
            outcome = f"refused with `{refusal.code}`"
        yield Row(what, outcome, 1000 * (process_time() - began), unit=" ms")
