"""A step's writers, its phrase and its claims agree on its fields, and with what releases have stored.

A writer that passes `**values` is held by tests/released, where performing an entry again must give its stored steps.
"""

import ast
import inspect
import re
from collections import defaultdict

import pytest

from ledger.history.claims import Claim, declared_claims
from ledger.registry import part_of
from tests.support.step_fields import phrases, read_by_claim, read_by_phrase, stored_steps, writers_in
from tests.test_structure import sources

PHRASES, CLAIMS = phrases(), declared_claims()


def disagreements(trees, phrases=PHRASES, claims=CLAIMS):
    writers = [each for path, tree in trees.items() for each in writers_in(path, tree)]
    samples = defaultdict(list, stored_steps())
    written = defaultdict(set, {key: set().union(*each) for key, each in samples.items()})
    known = defaultdict(set, {key: set(fields) for key, fields in written.items()})
    ever_stored = set().union(*written.values())
    for writer in writers:
        for key in writer.keys:
            written[key] |= writer.fields

    for key, phrase in phrases.items():
        readers = {f'the claim "{claim}"': read_by_claim(claim) for claim in claims.get(key, ())}
        readers["the phrase"] = read_by_phrase(phrase, samples[key])
        if callable(phrase) and not samples[key]:
            known[key].update(re.findall(r"\w+", inspect.getsource(phrase)))
        for reader, read in readers.items():
            known[key] |= read.fields
            # Steps of one part share phrases that are functions, and writers such as f"dispute.{status}".
            is_shared = (callable(phrase) and reader == "the phrase") or not written[key]
            kin = [each for each in written if part_of(each) == part_of(key)] if is_shared else [key]
            for name in read.fields.difference(*(written[each] for each in kin)):
                yield f"{key}: {reader} reads {name}, which nothing writes"
            for writer in (each for each in writers if key in each.keys and not each.is_open):
                yield from (f"{writer.place} leaves out {name}" for name in read.needed - writer.fields)

    for writer in writers:
        expected = [known[key] for key in writer.keys] or [ever_stored]
        for name in writer.fields.difference(*expected):
            yield f"{writer.place} writes {name}, which nothing reads"
    for key in {*claims, *(key for each in writers for key in each.keys)} - phrases.keys():
        yield f"{key} has no phrase"


def ledger(path=None, right="", wrong=""):
    """Its source, perhaps with one slip."""
    trees = {each: tree for each, (_, tree) in sources("ledger").items()}
    for each, (text, _) in sources("ledger").items():
        if each.as_posix() == path:
            assert right in text
            trees[each] = ast.parse(text.replace(right, wrong))
    return trees


def test_writers_phrases_and_claims_agree():
    """For a new field that only a view reads, keep a campaign that has it in tests/released."""
    assert len(PHRASES) > 250
    assert list(disagreements(ledger())) == []


@pytest.mark.parametrize(
    ("path", "right", "wrong", "complaint"),
    [
        # The phrase can do without a purpose, and other writers spell it well.
        ("money/actions.py", "purpose=self.purpose", "purpos=self.purpose", "writes purpos,"),
        ("effects/applying.py", "payee=payee, amount=abs(by),", "payee=payee,", "leaves out amount"),
        ("money/actions.py", '"money.paid"', '"money.payed"', "money.payed has no phrase"),
        ("history/disputes.py", "reason=self.reason", "raeson=self.reason", "writes raeson,"),
    ],
)
def test_a_slip_in_a_writer_is_found(path, right, wrong, complaint):
    assert complaint in "\n".join(disagreements(ledger(f"ledger/{path}", right, wrong)))


@pytest.mark.parametrize(
    "phrase",
    [
        "{payer:name} pays[ for {purpos}].",
        lambda formatter, values: values.get("purpos", ""),
        lambda formatter, values: formatter.fill("{who} pays[ for {purpos}].", values, who="Someone"),
    ],
)
def test_a_slip_in_a_phrase_is_found(phrase):
    found = disagreements({}, {"money.paid": phrase}, {})
    assert list(found) == ["money.paid: the phrase reads purpos, which nothing writes"]


@pytest.mark.parametrize("claim", ["paid amont {payer} {payee}", "paid amount {amont} *", "deep payer amont"])
def test_a_slip_in_a_claim_is_found(claim):
    check, *words = claim.split()
    found = disagreements({}, {"money.paid": "Paid."}, {"money.paid": [Claim(check, tuple(words))]})
    assert list(found) == [f'money.paid: the claim "{claim}" reads amont, which nothing writes']
