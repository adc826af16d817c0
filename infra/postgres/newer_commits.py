"""Reads what other processes have just added to many fights, in one query."""

from collections.abc import Sequence

from ransen.infra.postgres.database import Connection
from ransen.services.base.records import Head

# These keep the shared query quick. A fight that is further behind is loaded by a query of its own.
MAX_COMMITS = 16
MAX_COMMIT_BYTES = 32 * 1024

QUERY = f"""
    SELECT known.place, later.full_bytes, later.hash
    FROM unnest($1::text[], $2::integer[], $3::bytea[]) WITH ORDINALITY AS known (id, version, hash, place),
    LATERAL (
        SELECT version, hash,
               CASE WHEN octet_length(full_bytes) <= {MAX_COMMIT_BYTES} THEN full_bytes END AS full_bytes
        FROM commits WHERE fight_id = known.id AND version > known.version
        ORDER BY version LIMIT {MAX_COMMITS}
    ) AS later
    WHERE known.hash = (SELECT hash FROM commits WHERE fight_id = known.id AND version = known.version)
    ORDER BY known.place, later.version
"""

# The `full` bytes of commits, and their hashes.
Found = tuple[list[bytes], list[bytes]]


async def read_newer(connection: Connection, heads: Sequence[tuple[str, Head]]) -> list[Found]:
    """For each fight's id and known head, the commits that follow it, up to the first that is too large."""
    columns = zip(*[(fight_id, known.version, known.hash) for fight_id, known in heads], strict=True)
    answers: list[Found] = [([], []) for _ in heads]
    cut_short = set()
    for place, full, commit_hash in await connection.fetch(QUERY, *columns):
        if full is None:
            cut_short.add(place)
        elif place not in cut_short:
            fulls, hashes = answers[place - 1]
            fulls.append(full)
            hashes.append(commit_hash)
    return answers
