import pytest


@pytest.fixture
def town(campaign):
    """A day rate of 5sp, which is 50 of the smallest coin, and a PC with 10gp."""
    campaign("place add Gelgelim --day-rate 5sp", "pc add Vane --purse 10gp", "npc add Warden")
    return campaign


@pytest.fixture
def deal(town):
    """Start Vane on the Warden, each at the tier that draws exactly these cards."""

    def start(theirs, hand="", options=""):
        return town(
            f"npc set Warden --skill ascetic={len(theirs.split())}",
            f"pc set Vane --skill orator={len(hand.split())}",
            f"persuade start Vane Warden --cards '{theirs} | {hand}' {options}",
        )

    return start


@pytest.fixture
def played(town, deal):
    """Deal, and play the first cards of the hand."""

    def play(theirs, hand, options=""):
        deal(theirs, hand, options)
        return town(f"persuade play {' '.join(hand.split()[: len(theirs.split())])}")

    return play


@pytest.fixture
def table_file(tmp_path):
    """Save a table, and give the command that imports it."""

    def save(name, *lines):
        (tmp_path / f"{name}.csv").write_text("\n".join(lines), "utf-8")
        return f"import table {name}.csv --name {name}"

    return save
