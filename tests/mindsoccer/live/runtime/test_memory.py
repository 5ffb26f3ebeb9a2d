import gc

from mindsoccer.realtime import memory


def test_full_collections_come_back_when_the_last_of_two_overlapping_jobs_ends():
    usual = gc.get_threshold()
    first = memory.no_full_collection()
    first.__enter__()
    with memory.no_full_collection():
        first.__exit__(None, None, None)
        assert gc.get_threshold() == (*usual[:2], memory.NEVER)
    assert gc.get_threshold() == usual
