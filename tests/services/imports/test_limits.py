"""A file past a limit, packed or unpacked, is refused by a process that has little memory and CPU time."""

import subprocess
import sys
import zipfile

import pytest

from tests.services.imports.samples import MIB, piece, room, upload, uvtt, zipped
from tests.support.client import Table, ok
from tests.support.server import RANSEN, environment

resource = pytest.importorskip("resource")

MEMORY_CAP = 400 * MIB
CPU_CAP_S = 10
NEARLY_ALL = 60 * MIB


def bomb(lie=False):
    packed = bytearray(zipped({"data.xml": b"<room>" + b" " * 70 * MIB}))
    if lie:
        size_at = packed.rindex(b"PK\x01\x02") + 24
        packed[size_at : size_at + 4] = (2000).to_bytes(4, "little")
    return packed


def drawing(lines):
    return b'{"resolution":{"map_size":{"x":256,"y":256}},"line_of_sight":[[%b{"x":0,"y":0}]]}' % lines


FILES = {
    "over the limit of 67,108,864 bytes": lambda: b" " * (64 * MIB + 1),
    "Unpacked, the zip is over": bomb,
    "zip is damaged": lambda: bomb(lie=True),
    "over 10,000 files": lambda: zipped(dict.fromkeys(map(str, range(10_001)), ""), zipfile.ZIP_STORED),
    "tags and attributes": lambda: b"<room>" + b"<a>" * (NEARLY_ALL // 3),
    "over 500 pieces": lambda: room(*[piece("a", {})] * 501).encode(),
    "over 100,000 fields": lambda: b"{" + b'"a":1,' * (NEARLY_ALL // 6) + b'"b":1}',
    "bytes beside its picture": lambda: drawing(b'{"x":0,"y":0},' * (NEARLY_ALL // 14)),
    "300,000 points": lambda: drawing(b'{"x":0,"y":0},' * MIB),
    "length of lines": lambda: drawing(b'{"x":0,"y":0},{"x":256,"y":256},' * 100_000),
    "cell edges": lambda: uvtt([[(x, 0), (x, 256)] for x in range(256)], size=(256, 256)),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_S, CPU_CAP_S))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
@pytest.mark.parametrize("cause", FILES)
def test_a_file_past_a_limit_is_refused_under_a_memory_cap(cause):
    command = [RANSEN, "import", "-"]
    run = subprocess.run(
        command, input=FILES[cause](), env=environment(), capture_output=True, preexec_fn=cap
    )
    assert (run.returncode, run.stdout) == (1, b"")
    assert run.stderr.startswith(b"Error: ")
    assert cause in run.stderr.decode()


def test_the_servers_limit_holds_from_both_sides_and_for_a_body_of_unstated_length(start_server):
    table = Table(start_server(max_file_bytes=5000))
    assert ok(upload(table, uvtt().ljust(5000)))["ready"]
    for _ in range(4):
        for data in (uvtt().ljust(5001), iter([b" " * 4000] * 2), zipped({"data.xml": room().ljust(5001)})):
            assert upload(table, data).json()["code"] == "too_large"
    assert ok(upload(table, uvtt().ljust(5000)))["ready"]
