"""A cap on the memory that a block of a test allocates."""

import tracemalloc
from contextlib import contextmanager


@contextmanager
def memory_cap(mib):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < mib * 2**20
    finally:
        tracemalloc.stop()
