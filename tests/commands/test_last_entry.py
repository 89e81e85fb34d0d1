"""Whatever takes an entry takes `last`."""

from commands.service.catalogue import all_commands


def test_each_parameter_for_an_entry_reads_it_as_one():
    found = [
        (name, each.declared.type and each.declared.type.name)
        for name, command in all_commands()
        for each in command.parameters
        if each.declared.metavar == "ENTRY"
    ]
    assert len(found) > 8 and [name for name, kind in found if kind != "entry"] == []


def test_the_shared_options_and_a_range_take_it(campaign):
    campaign("pc add Vane --player Kim", "pay world Vane 5gp", "pay Vane world 1gp --corrects LAST")
    assert campaign("log")["entries"][-1]["corrects"] == 3
    assert campaign("balance --at last")["balances"]["Vane"] == 400
    assert campaign("replay 3-last") == campaign("replay 3-4")
    assert campaign("since --as Kim --read last")["after"] == 4
    assert "is not an entry" in campaign.not_understood("note x --corrects first")
