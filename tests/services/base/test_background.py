"""Chores repeat, whatever became of the last run."""

import asyncio

import pytest

from ransen.services.base.background import every


@pytest.mark.parametrize("overlapping", [False, True])
async def test_a_chore_goes_on_after_a_failure_and_overlaps_only_if_asked(overlapping):
    runs, third = [], asyncio.Event()

    async def chore():
        runs.append("began")
        if len(runs) == 1:
            raise RuntimeError
        for _ in range(20):
            await asyncio.sleep(0)
        runs.append("ended")
        if runs.count("began") > 2:
            third.set()

    repeating = asyncio.create_task(every(0, chore, overlapping)())
    await third.wait()
    repeating.cancel()
    await asyncio.wait([repeating])
    assert runs[:3] == ["began", "began", "began" if overlapping else "ended"]
