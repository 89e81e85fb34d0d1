import re

from projections.documents.terminal import as_piped
from projections.rulebook import built_in_rules, rule_report
from tests.docs.transcripts import ROOT

# As a whole string, in brackets, or before a colon. A cell such as "A1" or "B3" has no game's letter.
CITED = re.compile(r'(?<=["(])[CEFGHLPST][0-9]{1,2}(?=[":)])')


def test_every_rule_that_the_source_cites_has_its_words():
    paths = [path for layer in ("ledger", "projections", "commands") for path in (ROOT / layer).rglob("*.py")]
    cited = {rule for path in paths for rule in CITED.findall(path.read_text("utf-8"))}
    assert {"G2", "P12", "H3", "F6", "L2", "E3"} <= cited
    # T13 is the name of a game.
    assert cited - built_in_rules().keys() <= {"T13"}


def test_a_rule_gives_its_source_and_says_whether_it_is_a_house_default():
    wait, attributes = (as_piped(rule_report(built_in_rules()[id_]).blocks) for id_ in ("P12", "T2"))
    assert 'Source: Prodigy, "Persuasion, redux".' in wait
    assert ("house default" in wait, "house default" in attributes) == (False, True)
