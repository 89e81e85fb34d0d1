import gc

from ledger.engine.timeline import Timeline


def timelines():
    gc.collect()
    return sum(isinstance(each, Timeline) for each in gc.get_objects())


def test_an_open_campaign_keeps_no_timeline_for_each_thing_that_it_has_made(table):
    table("note First.", "status")
    before = timelines()
    table(*(f"note 'Number {number}.'" for number in range(20)), "status")
    assert timelines() <= before
