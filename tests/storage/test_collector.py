import gc
from contextlib import ExitStack

from tracker.storage.collector import collector_paused


def test_overlapping_pauses_hold_until_the_last_ends():
    with ExitStack() as window, ExitStack() as autosave:
        window.enter_context(collector_paused())
        autosave.enter_context(collector_paused())
        window.close()
        assert not gc.isenabled()
    assert gc.isenabled()
