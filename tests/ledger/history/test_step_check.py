"""Every die, card and amount that a step shows is held against the events, by both verifiers."""

import copy
import json
import runpy
import shutil
from contextlib import closing
from functools import partial

import pytest

from ledger.campaign import StoredCampaign
from ledger.cards.playing import WITH_JOKERS
from ledger.cards.tarot import TAROT
from ledger.errors import MALFORMED, Damaged
from ledger.history.claims import DEEP, declared_claims
from ledger.history.copies import export
from ledger.history.step_check import StepCheck
from ledger.history.verify import verify
from tests.docs.format_tables import VERIFIER
from tests.released.test_campaigns import KEPT
from tests.support import forgery
from tests.support.verifiers import VERIFY, encoded, has_browser, in_the_page, standalone

CLAIMS = declared_claims()
# Numbers that only place a thing in the record or in time, in any step.
REFERENCES = {
    *("id", "entry", "first", "last", "row", "rows", "seeds", "session", "day", "days"),
    *("round", "turn", "trick", "journey", "leg", "offer", "test", "note"),
}
HOW_TO_DECLARE = """
Plain `verify` passes a forgery of each value below. Give its step a line in claims.toml, in the package that emits it:
    "shop.sold" = ["paid price {buyer} {seller}", "dealt cards hand", "roll notation", "deep stock"]
docs/format.md explains claims, under "Steps". `deep` names a number that no event holds, or that is no die, card
or amount. Then run `python -m tests.docs.reference`, which copies the claims to docs/verify_journal.py.
"""
FORGE_IN_THE_PAGE = """(bytes, steps) => {
    const [forged, passed, check] = [parse(steps), [], Steps.prototype.check];
    Steps.prototype.check = function () {
        passed.push(forged[passed.length].map((steps) => {
            try {
                check.call(new Steps(this.record, { ...this.header, steps }, this.events));
                return true;
            } catch {
                return false;
            }
        }));
        check.call(this);
    };
    (VERIFY)(bytes, []);
    Steps.prototype.check = check;
    return passed;
}""".replace("VERIFY", VERIFY)


def the_script():
    return runpy.run_path(str(VERIFIER))


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def text_of(entries):
    return "".join(row.state.decode() for each in entries for row in (each.header_row, *each.events))


def other_values(value, contest, related, slots):
    """For a card, one that its contest never had: which of the cards in play does what is a matter of the rules."""
    if type(value) is int:
        return {value + 1, value - 1, 0} - {value}
    if value in slots:
        return ["f" * 64]
    deck = next((deck for deck in (WITH_JOKERS, TAROT) if value in deck), ())
    others = [card for card in deck if card != value]
    return sorted(others, key=lambda card: (f'"{card}"' in contest, related.count(f'"{card}"')))[:1]


def forgeries(entries, slots):
    """Each step key and field, with the last entry's steps in which one such value is changed."""
    entry, header = entries[-1], entries[-1].header
    written = {row.originator_id for row in entry.events}
    contest = text_of([entry, *(each for each in entries if each.header.within == (header.within or 0))])
    related = text_of(each for each in entries if any(row.originator_id in written for row in each.events))
    for place, step in enumerate(header.steps):
        # G8: the cards that the GM declares were never in a pile.
        declared = named_by("held", step["step"]) if header.declared else []
        for path, value in leaves(step["values"]):
            if path[0] in REFERENCES or path[0] in declared:
                continue
            for other in other_values(value, contest, related, slots):
                steps = copy.deepcopy(header.steps)
                holder = steps[place]["values"]
                for key in path[:-1]:
                    holder = holder[key]
                holder[path[-1]] = other
                yield (step["step"], ".".join(key for key in path if isinstance(key, str))), steps


def named_by(check, key):
    return [word for claim in CLAIMS.get(key, ()) if claim.check == check for word in claim.words]


def passes(check, *errors):
    try:
        check()
    except (*errors, *MALFORMED):
        return False
    return True


def forge_everything(path, monkeypatch):
    """Each verifier goes through the campaign once, and tries every forgery of an entry where it checks the true one."""
    with closing(StoredCampaign.open(path)) as campaign:
        store = campaign.store
        entries = list(store.entries())
        slots = {fields.get("secret") for each in entries for _, fields in each.facts("pile.drawn")} - {None}
        forged = [list(forgeries(entries[: entry.number], slots)) for entry in entries]
        ours, theirs, check_steps = [], [], StepCheck.check

        def in_the_ledger(checker, steps, rules):
            tries = forged[len(ours)]
            ours.append([passes(partial(check_steps, checker, each, rules), Damaged) for _, each in tries])
            check_steps(checker, steps, rules)

        with monkeypatch.context() as patch:
            patch.setattr(StepCheck, "check", in_the_ledger)
            found = verify(store)
        assert found.ok, found.problem
        copy_path = path.with_suffix(".jsonl")
        copy_path.write_bytes(b"".join(export(store, found.head, gm=False, progress=lambda each, _: each)))
    script = the_script()
    kind, check = script["Steps"], script["Steps"].check

    def in_the_script(true):
        tries = (
            kind(true.record, true.header | {"steps": each}, true.events) for _, each in forged[len(theirs)]
        )
        theirs.append([passes(partial(check, each), script["Wrong"]) for each in tries])
        check(true)

    kind.check = in_the_script
    ok, message = script["verify"](copy_path)
    assert ok, message
    if has_browser():
        steps = json.dumps([[each for _, each in tries] for tries in forged])
        assert in_the_page(FORGE_IN_THE_PAGE, encoded(copy_path), steps) == theirs, path.name
    for number, (tries, here, there) in enumerate(zip(forged, ours, theirs, strict=True), 1):
        for (field, _), passed, passed_there in zip(tries, here, there, strict=True):
            assert passed == passed_there, (
                f"The verifiers disagree on {field} in entry {number} of {path.name}."
            )
            yield field, passed


def listed_as_deep(key, field):
    return any(field == word or field.startswith(f"{word}.") for word in named_by(DEEP, key))


def test_each_forged_die_card_and_amount_is_caught_or_is_listed_as_proved_by_deep_alone(
    tmp_path, monkeypatch
):
    tried, missed = set(), set()
    for kept in sorted(KEPT.glob("*.campaign")):
        shutil.copy(kept, tmp_path)
        for field, passed in forge_everything(tmp_path / kept.name, monkeypatch):
            tried.add(field)
            if passed:
                missed.add(field)
    assert len(tried - missed) > 100
    undeclared = sorted(f"{key}: {field}" for key, field in missed if not listed_as_deep(key, field))
    assert not undeclared, HOW_TO_DECLARE + "\n".join(undeclared)
    # A roll that is typed in as a bare number has no dice behind it, so `total` cannot always prove it.
    needless = sorted(
        (key, field)
        for key, field in tried - missed
        if listed_as_deep(key, field) and field not in named_by("total", key)
    )
    assert not needless, f"Plain `verify` proves these, so take them out of `deep`: {needless}"


def test_every_claim_names_a_check_that_both_verifiers_have():
    in_the_script = the_script()["Steps"]
    for key, claims in CLAIMS.items():
        for claim in (claim for claim in claims if claim.check != DEEP):
            assert hasattr(StepCheck, claim.check) and hasattr(in_the_script, claim.check), (
                key,
                claim,
            )


@pytest.fixture
def forged(fragile):
    """Export, change the last entry's header, rehash, and give what each verifier says."""

    def run(change, deep=""):
        fragile("export journal copy.jsonl --replace")
        lines = forgery.read("copy.jsonl")
        row = lines[-1]["events"][0]
        header = json.loads(row["data"])
        change(header)
        row["data"] = json.dumps(header)
        forgery.write("copy.jsonl", forgery.rechain(lines))
        return fragile.run(f"verify copy.jsonl {deep}"), standalone("copy.jsonl")

    return run


def showing(**values):
    return lambda header: header["steps"][0]["values"].update(values)


@pytest.mark.parametrize(
    ("command", "change"),
    [
        ("roll 3d6 --dice '1 2 3'", showing(faces=[6, 6, 6], total=18)),
        ("roll 3d6 --dice '1 2 3'", showing(total=18)),
        ("roll 3d6 --dice '1 2 3'", showing(notation="3d20")),
        ("roll 3d6 --dice '1 2 3'", showing(faces=[3, 2, 1])),
        ("roll 4d6kh3 --dice '1 2 3 4'", showing(dropped=[4], total=6)),
        ("levels test Ada --difficulty 9 --roll 2d10 --dice '1 2'", showing(roll=20)),
        ("levels test Ada --difficulty 9 --roll 2d10 --dice '1 2'", lambda header: header["steps"].pop(1)),
        ("pay Ada world 1gp", showing(payer="world", payee="pc:2")),
        ("pay Ada world 1gp", lambda header: header["steps"].append(header["steps"][0])),
        ("note hello", lambda header: header.update(steps=[PAID])),
        ("split world 7cp Ada Bo", showing(amount=6)),
        ("deck draw d 2 --cards '7H 8H'", showing(cards=["7H", "7H"])),
        ("deck draw d 2 --cards '7H 8H'", showing(cards=["8H", "7H"])),
        ("deck draw d --face-down --cards 7H", showing(cards=["7H"])),
    ],
)
def test_a_step_that_its_events_do_not_bear_out_fails_plain_verify(fragile, forged, command, change):
    fragile("pc add Ada --purse 5gp", "pc add Bo", "deck new d", command)
    ours, (ok, message) = forged(change)
    assert (ours.code, ok) == (1, False)
    assert (
        "Entry 5 is wrong" in ours.out
        and "do not bear out" in ours.out
        and message.startswith("Entry 5: ")
        and "step" in message
    )


PAID = {"step": "money.paid", "values": {"payer": "world", "payee": "pc:2", "amount": 5, "purpose": ""}}


def test_what_is_listed_as_proved_by_deep_alone_is_caught_by_deep(fragile, forged):
    fragile("deck new d")
    assert listed_as_deep("deck.made", "size")
    ours, (ok, _) = forged(showing(size=51))
    assert (ours.code, ok) == (0, True)
    assert forged(showing(size=51), "--deep")[0].code == 1


NOTATIONS = [
    *(
        "d%",
        "4dF+1",
        "6d2!kh3",
        "5d2xdl2",
        "1+-(2d6-1d4)*3",
        "2D20KL",
        "2 × d6 – 1",
        "3d6dh+d08",
        "6d3r",
        "6d3rr<3",
    ),
    *(
        "6d3xo",
        "6d4x>=3",
        "6d4r2kh2",
        "8d6cs>=5",
        "8d3cs",
        "5d6min3max4",
        "{4d6kh3, 2d4+1, 7}dl",
        "{d6, d6}kh1*2",
    ),
    *("6d4cs>=3r1", "6d4cs>=3x", "6d4min3r1kh3", "6d4max2xodl2", "6d4min3max2", "6d4min3cs>2kl4r2"),
    *("/r 2d6[fire] + 1 # a remark", "[[d8]]"),
]


def test_both_verifiers_work_out_every_form_of_notation(campaign):
    campaign(*(f"roll '{notation}'" for notation in NOTATIONS * 3))
    assert campaign("export journal copy.jsonl", "verify copy.jsonl")["ok"]
    ok, message = standalone("copy.jsonl")
    assert ok, message


@pytest.mark.parametrize("deep", ["", "--deep"])
@pytest.mark.parametrize("rules", ["core/999", "core/0", "core/01", "core", "", "prodigy/1", "other/1"])
def test_an_unknown_version_of_the_rules_is_never_a_pass(fragile, forged, rules, deep):
    fragile("roll 3d6 --dice '1 2 3'")
    ours, (ok, message) = forged(lambda header: header.update(rules=rules), deep)
    assert (ours.code, ok) == (2 if rules == "core/999" else 1, False)
    assert "rules" in ours.out + ours.err and "version of the rules" in message


def test_the_version_of_the_rules_cannot_go_back(fragile, forged):
    fragile("day next")
    ours, theirs = forged(lambda header: header.update(rules="core/1"), "")
    assert "Entry 2 is wrong. Its rules go back" in ours.out
    assert theirs == (False, "Entry 2: the version of the rules goes back.")
