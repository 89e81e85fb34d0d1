"""G19: a player asks, and the GM grants or declines."""

import re
import shlex
import shutil
from contextlib import closing, suppress
from pathlib import Path

import pytest
from freezegun import freeze_time

from commands.api import Campaign, LedgerError, Refused
from commands.parser.root import parse_request
from commands.service.catalogue import command_named
from commands.service.command_file import split
from commands.service.declaring import Kind
from commands.service.examples import example_files
from commands.service.requests.limits import NotAskable, can_be_asked_for
from commands.service.requests.wording import line_of, words_of
from projections.requests.requests import answers_since
from tests.support.table import Table
from tests.support.terminal import Terminal, seeded_entropy
from tests.support.verifiers import standalone

PARTY = ("pc add Vane --player Kim --purse 10gp", "pc add Mira --player Ann --purse 5gp")
ROPE = "item buy Rope --by Vane --price 1gp"


@pytest.fixture
def gm(table):
    table(*PARTY)
    return table


def ask(gm, words, player="Kim"):
    return gm.seat(player)(["request", "add", words])["id"]


def not_asked(gm, words):
    return gm.seat("Kim").not_understood(["request", "add", words])


def purses(gm):
    found = gm("balance")["balances"]
    return {name: amount for name, amount in found.items() if name != "world"}


def statuses(gm):
    return [each["status"] for each in gm("request list --all")["requests"]]


def test_a_request_does_nothing_until_it_is_granted_in_an_entry_that_names_both(gm):
    ask(gm, ROPE)
    assert purses(gm) == {"Vane": 1000, "Mira": 500}
    assert gm("request list --gm")["requests"][0]["prospect"]["would"] == "Vane buys Rope for 1gp."
    assert gm("request grant 1").items() >= {"entry": 5, "request": 1, "player": "Kim"}.items()
    assert purses(gm) == {"Vane": 900, "Mira": 500}
    assert gm("show 5").items() >= {"action": "item.buy", "author": "gm", "grants": 1, "seat": False}.items()
    assert "Kim's request 1" in gm("log")["entries"][-1]["text"]
    assert [(it["entry"], it["author"], it["player"]) for it in gm("audit")["granted"]] == [(5, "gm", "Kim")]
    (row,) = gm('sql "select player, closed_in, closed_by, words from requests"')["rows"]
    assert row == {"player": "Kim", "closed_in": 5, "closed_by": "gm", "words": None}
    assert gm("replay 4-5")["matches"]
    assert "granted already" in gm.refused("request grant 1", "G19")


def test_only_the_gm_answers_and_only_its_player_withdraws(gm):
    ask(gm, ROPE)
    for command in ("request grant 1", "request decline 1"):
        assert "request add" not in gm.seat("Kim").refused(command, "G11")
    gm.seat("Ann").refused("request withdraw 1", "G19")
    gm.refused("request withdraw 1", "G19")
    gm.not_understood(["request", "add", ROPE])
    gm.not_understood("request grant 2")
    gm.seat("kim")("request withdraw 1")
    for command in ("request grant 1", "request decline 1"):
        assert "withdrawn already" in gm.refused(command, "G19")


def test_what_the_rules_refuse_stays_open_with_a_reason_that_its_player_reads(gm):
    ask(gm, "item buy Horse --by Vane --price 75gp")
    gm.refused("request grant 1", "G2")
    (found,) = gm.seat("Kim")("request list")["requests"]
    assert (found["status"], found["prospect"]["rule"]) == ("open", "G2")
    assert "only 10gp" in found["prospect"]["refusal"]
    gm("pay world Vane 70gp", "request grant 1")
    assert purses(gm)["Vane"] == 500


def test_undoing_a_grant_opens_the_request_again_and_requests_are_in_no_undos_way(gm):
    kim = gm.seat("Kim")
    ask(gm, ROPE)
    gm("request grant 1")
    ask(gm, "pay world Mira 1gp", "Ann")
    gm("request decline 2")
    assert "Request 1 is open again" in gm.text("undo")
    assert (statuses(gm), purses(gm)["Vane"]) == (["open", "declined"], 1000)
    paid = kim("pay Vane Mira 1gp")["entry"]
    ask(gm, "day next")
    ask(gm, "day next", "Ann")
    assert kim("undo")["undone"] == paid
    gm("request grant 1")
    kim.refused("undo", "G11")


def test_a_grant_of_several_entries_is_open_again_only_when_all_are_undone(gm):
    gm("item add Sword --to Vane", "item use Sword", "pc retire Vane --heir Mira")
    ask(gm, "undo 5", "Ann")
    gm("request grant 1")
    first, second = gm("log")["entries"][-2:]
    assert [gm(f"show {each['entry']}")["grants"] for each in (first, second)] == [1, 1]
    assert "stays granted" in gm.text(f"undo {second['entry']}")
    assert statuses(gm) == ["granted"]


def test_names_are_followed_through_renaming_and_newcomers(gm):
    gm("npc add Warden", "item add Lantern --to Vane", "item add Rope --to Mira")
    ask(gm, "pay wor va 2gp --for Vane")
    ask(gm, "item sell lan --price 3gp --to war")
    ask(gm, "item buy Rope --by Vane --price 1gp")
    gm("pc rename Vane Zed", "pc rename Mira Vane", "npc add Warlock", "npc rename Warden Jailer")
    gm("item rename Lantern Lamp", "item add Lance --to Zed", "item rename Rope Cord", "pay world Jailer 3gp")
    assert "Zed" in gm("request list --gm")["requests"][0]["words"]
    gm("request grant 1", "request grant 2", "request grant 3")
    assert purses(gm).items() >= {"Zed": 1400, "Vane": 500}.items()
    assert gm("item show Lamp")["held"] == {"Jailer": 1}
    assert gm("item show Cord")["held"] == {"Vane": 1, "Zed": 1}


def test_a_name_that_two_kinds_come_to_share_still_means_the_first(gm):
    gm("place add Quay")
    ask(gm, "item add Crate --to Quay")
    gm("npc add Quay", "request grant 1")
    assert gm("show last")["args"]["to"] == "place:4"


def test_what_was_undone_is_not_taken_for_its_namesake(gm):
    gm("npc add Warden")
    ask(gm, "pay Vane Warden 1gp")
    gm("undo 4", "npc add Warden")
    assert "no longer in the campaign" in gm.refused("request grant 1", "G19")


@pytest.mark.parametrize("words", ["undo", "undo last", "amend last --amount 1gp"])
def test_the_latest_entry_is_the_one_that_was_latest_then(gm, words):
    gm.seat("Kim")("pay Vane world 3gp")
    ask(gm, words)
    gm.seat("Kim")("pay Vane world 5sp")
    gm("request grant 1")
    assert purses(gm)["Vane"] == (850 if "amend" in words else 950)


def test_what_the_words_leave_out_is_the_players_own(gm):
    gm("counter new HP --start 5", "item add Gem --to Vane", "item add Gem --to Mira")
    gm("party add Rats", "pc add Oto --party Rats --player Joe", "place add Quay")
    ask(gm, "counter add HP 2")
    ask(gm, "item sell Gem --price 1gp")
    ask(gm, "place enter Quay", "Joe")
    gm("pc set Vane --player Ann", "pc set Mira --player Kim", "session start")
    gm("request grant 1", "request grant 2", "request grant 3")
    assert gm("show last")["party"] == "Rats"
    assert gm("show 16")["args"]["holders"] == ["pc:2"]
    assert gm("item show Gem")["held"] == {"Mira": 1}
    assert gm.seat("Ann")("request list")["requests"] == []


def test_words_that_have_come_to_mean_something_else_are_not_granted(gm):
    gm("item add Gem --to Vane --value 5gp")
    ask(gm, "item sell Gem")
    ask(gm, "split world 6gp")
    gm("item set Gem --value 1gp", "pc add Oto")
    for number in (1, 2):
        assert "something else" in gm.refused(f"request grant {number}", "G19")


def test_a_request_about_one_game_does_not_reach_the_next(gm):
    gm("crawl start")
    ask(gm, "crawl abandon --why lost")
    gm("crawl abandon --why rain", "crawl start")
    assert "is over" in gm.refused("request grant 1", "G19")


NEVER = [
    "backup stolen.backup",
    "import money gold.csv",
    "rules add mine.toml",
    "run evening.txt",
    "init Other",
    "log",
    "-c other.campaign day next",
    "day next --help",
    "help",
    "",
    "npc add Spy --secret",
    "note psst --secret",
    "note psst --gm",
    "note 'a %%hidden%% door'",
    "amend 2 --text '<!-- psst -->'",
    "redact 2",
    "note psst --to Ann",
    "note psst --file mine.toml",
    "note '---\nsecret: true\n---\npsst'",
    "reveal 4",
    "deck peek omens",
    "deck reveal omens --from Mira",
    "deck return omens 9H --from Mira",
    "horror open Case --horror Mayor=Death",
    "pay Vane Nightjar 1gp",
    "undo 4",
    "pay Vane world 1gp --overrule please",
    "pay Vane world 1gp --author Ann",
    "pay Mira Vane 1gp --as Ann",
    "dispute open 2 wrong --by Ann",
    "request grant 1",
    "request add 'day next'",
    "roll d20 --dice 20",
    "roll d20 --ask",
    "levels test Vane --difficulty 2 --roll 20",
    "pay Vane world nonsense",
    "note " + "a" * 2000,
]


def test_what_a_request_can_never_carry(gm):
    Path("mine.toml").write_text('name = "mine"')
    gm("npc add Nightjar --secret", "deck new omens", "deck draw omens --to Mira --face-down --cards 9H")
    for words in NEVER:
        assert "Nightjar" not in not_asked(gm, words) or "Nightjar" in words


def test_a_note_and_its_amendment_can_be_asked_for_but_not_a_redacted_one(gm):
    ask(gm, "note 'The bell is cracked.'")
    gm("request grant 1")
    ask(gm, "amend 5 --text 'The bell is whole.'")
    assert "whole" in gm("request list --gm")["requests"][0]["prospect"]["would"]
    gm("request grant 2", "redact 5")
    assert "bell" not in gm.seat("Kim").refused("request add 'amend 5 --title Gong'", "G16")


def test_a_request_is_no_part_of_the_story_and_its_grant_is(gm):
    gm("session start")
    for words in (ROPE, "day next"):
        ask(gm, words)
    recap = gm("request grant 1", "request decline 2") and gm.text("report recap")
    assert "Rope" in recap and not re.search("makes request|declines", recap)


def test_asking_is_offered_only_if_it_would_work(gm):
    told = gm.seat("Kim").refused("item buy Rope --by Vane", "G11")
    assert "no value" in told and "request add" not in told


def test_the_words_cannot_be_revealed_or_redacted(gm):
    ask(gm, ROPE)
    gm("request decline 1 no")
    for command in ("reveal {}", "reveal {} --to Ann", "redact {}", "amend {} --text other"):
        for entry in (4, 5):
            with pytest.raises(LedgerError):
                gm(command.format(entry) + " --gm")


def test_typed_dice_are_checked_again_on_granting(gm):
    gm("house set players.chance table")
    ask(gm, "roll d20 --dice 17")
    gm("house set players.chance ledger")
    assert "type in" in gm.not_understood("request grant 1")
    assert gm("house set players.chance table", "request grant 1")["total"] == 17


def test_no_die_is_shown_or_spent_before_the_grant_and_the_gm_may_roll_it(gm):
    for _ in range(2):
        ask(gm, "roll 10d100")
    for each in gm("request list --gm")["requests"]:
        assert each["prospect"] == {"would": None, "refusal": None}
    assert gm("audit")["chance"]["dice"]["ledger"] == 0
    assert len(gm("request grant 1")["dice"]) == 10
    assert gm(f"request grant 2 --dice '{'3 ' * 10}'")["total"] == 30


def test_a_grant_with_secrets_in_view_still_names_none(gm):
    gm("npc add Wardrobe")
    ask(gm, "pay world Ward 1gp")
    gm("npc add Ward --secret", "request grant 1 --gm")
    assert purses(gm)["Wardrobe"] == 100


def test_guards_hold_and_the_gm_may_overrule_them(gm):
    Path("thrift.toml").write_text(
        'name = "thrift"\n[[guards]]\non = "day next"\nrequire = "days < 3"\nelse = "Not so long."\n'
    )
    gm("rules add thrift.toml")
    ask(gm, "day next 5")
    prospect = gm.seat("Kim")("request list")["requests"][0]["prospect"]
    assert "Not so long" in prospect["refusal"]
    gm.refused("request grant 1", prospect["rule"])
    gm("request grant 1 --overrule downtime")
    assert gm("status")["day"] == 6


def test_a_seat_has_at_most_twenty_open(gm):
    for _ in range(20):
        ask(gm, "day next")
    assert "20 open" in gm.seat("Kim").refused("request add 'day next'", "G19")
    assert ask(gm, "day next", "Ann") == 21
    gm.seat("Kim")("request withdraw 7")
    assert ask(gm, "day next") == 22
    gm.not_understood(f"request decline 1 {'a' * 2001}")


def test_the_past_a_fork_and_the_answers_since_an_entry(gm):
    for words in (ROPE, "day next", "day next 2"):
        ask(gm, words)
    gm("request decline 2 no time", "request grant 1")
    gm.seat("Kim")("request withdraw 3")
    assert [it["status"] for it in gm("request list --at 5")["requests"]] == ["open", "open"]
    with gm.open.reading(gm.actor) as context:
        assert [(it.id, it.reason) for it in answers_since(context.view, "Kim", 6)] == [
            (2, "no time"),
            (1, None),
        ]
        assert answers_since(context.view, "Kim", 8) == answers_since(context.view, "Ann", 0) == []
    assert gm.text("whatif 8 --set effects=recorded").count("Kim's request 1") == 2
    Terminal(gm.open.location)("fork other.campaign --at 5")
    assert Terminal(Path("other.campaign"))("request grant 2", "verify --deep", "status")["day"] == 2


@pytest.mark.parametrize(
    "words",
    [
        ["item", "buy", 'Kim\'s "big" \\ $rope', "--by", "Vane", "--price", "1gp 5sp"],
        ["pay", "Mira", "Vane", "1gp", "--for", "# a — b\n“c”"],
        ["pay", "Vane", "Mira", "1gp", "--happened", "day:1"],
        ["counter", "add", "HP", "-2"],
    ],
)
def test_a_refused_player_is_given_the_command_that_asks_for_it(campaign, words):
    campaign(*PARTY, "counter new HP --start 5", "day next", "fork twin.campaign")
    refused = campaign.run([*words, "--as", "Kim"])
    assert refused.code == 1
    ready = re.search(
        r"Ask the GM for it: `campaign (.*)`",
        campaign.refused(shlex.join([*words, "--as", "Kim"]), "G11"),
        re.S,
    )
    campaign(ready[1], "request grant 1")
    direct = Terminal(Path("twin.campaign"))
    direct(shlex.join([*words, *(["Vane"] if "HP" in words else [])]))
    assert campaign("show last")["args"] == direct("show last")["args"]


def test_every_example_can_be_put_into_words_and_read_back():
    lines = [line for path in example_files() for line in path.read_text("utf-8").splitlines() if line]
    requests = [parse_request(split(line)) for line in lines if not line.startswith("#")]
    askable = [each for each in requests if can_be_asked_for(each.command)]
    assert len(askable) > 150
    for request in askable:
        assert list(words_of(parse_request(split(line_of(request))))) == list(words_of(request)), request


@pytest.mark.parametrize("path", list(example_files()), ids=lambda path: path.parent.name)
def test_each_example_without_a_secret_can_be_asked_for_and_granted(path, long, tmp_path):
    first, *lines = re.sub(
        "(?m)^pc add(?!.*--player).*", r"\g<0> --player Kim", path.read_text("utf-8")
    ).splitlines()
    Terminal(file := tmp_path / "given.campaign")(first)
    granted = 0
    with closing(Table(file)) as table:
        for at, line in enumerate(lines):
            name = parse_request(split(line)).command
            if command_named(name).kind is not Kind.CHANGE or name.startswith(("import", "request")):
                continue
            has_seat = "--player Kim" in str(lines[:at])
            # It is asked for in a copy, since the examples name entries by their numbers.
            (folder := tmp_path / str(at)).mkdir()
            copy, before = Path(shutil.copy(file, folder)), table.open.head().number
            table(split(line))
            if granted and not long:
                break
            if not has_seat or name == "undo":
                continue
            with closing(Table(copy)) as other, suppress(NotAskable):
                other(
                    "house set players.chance table",
                    ["request", "add", line, "--as", "Kim"],
                    "request grant 1",
                )
                assert other(f"show {before + 3}")["action"] == table(f"show {before + 1}")["action"], line
                granted += 1
    assert granted >= (len(lines) // 3 if long else 1)


def test_in_each_store_and_through_the_python_api(anywhere):
    anywhere(*PARTY)
    campaign = Campaign.open(str(anywhere.path))
    with pytest.raises(Refused) as refused:
        campaign.seat("Kim").do(*ROPE.split())
    campaign.seat("Kim").do("request", "add", refused.value.facts["ask"])
    campaign.seat("Kim").do("request", "add", "day", "next")
    campaign.do("request", "grant", "1", author="gm")
    assert [it["id"] for it in campaign.read("request", "list").data["requests"]] == [2]
    assert anywhere("verify --deep", "balance")["balances"]["Vane"] == 900


def twin(words, reason, folder):
    folder.mkdir()
    terminal = Terminal(folder / "twin.campaign")
    with seeded_entropy(0), freeze_time("2026-03-14"):
        terminal("init Twin", *PARTY, "session start")
        terminal(
            *[f"request add '{words}' --as Kim"] * 3,
            f"request decline 1 {reason}",
            "request withdraw 2 --as Kim",
        )
    return terminal


def test_the_words_are_only_for_their_player_and_the_gm(tmp_path):
    twins = [
        twin("item buy Hemlock --by Vane --price 1gp", "toolethal", tmp_path / "a"),
        twin("pay Mira Vane 900gp", "", tmp_path / "b"),
    ]
    Path("grant.txt").write_text("request decline 3")
    reads = [
        "request list --all",
        "log --all",
        "log --character Vane",
        "log --text Hemlock",
        "status",
        "show Vane",
    ]
    reads += [f"show {entry} --events" for entry in (5, 8)] + [
        "replay 5-9",
        "audit",
        "report recap",
        "report requests",
    ]
    reads += ["report search Hemlock", "whatif 8 'request grant 1'", "whatif 5 --set effects=recorded"]
    for read in (
        f"{read} {who} {form}" for read in reads for who in ("", "--as Ann") for form in ("", "--json")
    ):
        first, second = (re.sub("[0-9a-f]{64}", "", repr(each.run(read))) for each in twins)
        assert first == second, read
    first = twins[0]
    for who in ("--gm", "--as Kim"):
        assert re.search("Hemlock.*toolethal", first.text(f"request list --all {who}"), re.S)
    Path("grant.txt").write_text("request grant 3")
    assert "Hemlock" not in first.text("run grant.txt --dry-run")
    first("export journal players.jsonl", "export sqlite players.db", "chronicle players.html")
    for path in (*Path().glob("players.*"), *first.path.parent.glob("*.cache")):
        assert not re.search(b"Hemlock|toolethal", path.read_bytes()), path
    first("request grant 3", "export journal later.jsonl")
    assert Terminal()("verify later.jsonl --deep")["ok"]
    assert standalone(Path("later.jsonl"))[0]


def test_asking_tells_nothing_of_a_secret(tmp_path):
    told = []
    for name, card in (("Nightjar", "9H"), ("Owl", "2C")):
        (tmp_path / name).mkdir()
        with seeded_entropy(len(name)):
            terminal = Terminal(tmp_path / name / "twin.campaign")
            terminal("init Twin", *PARTY, f"npc add {name} --secret", "deck new omens")
            terminal(
                f"deck draw omens --to Mira --face-down --cards {card}", "house set players.chance table"
            )
        asked = [
            "npc add Nightjar",
            "pay Vane Night 1gp",
            "deck draw omens --cards 9H",
            "deck shuffle omens --all",
        ]
        asked += [
            "deck discard omens 9H --from Mira",
            "deck pass omens --from Mira --to Vane",
            "deck draw omens",
        ]
        told.append([terminal.run(["request", "add", each, "--as", "Kim"]) for each in asked])
        with closing(Table(terminal.path)) as table:
            told[-1].append(table.seat("Kim").text("request list"))
    assert told[0] == told[1]


def test_a_request_that_a_release_left_open_can_still_be_granted(tmp_path):
    kept = Terminal(Path(shutil.copy(Path(__file__).parents[1] / "released" / "requests.campaign", tmp_path)))
    assert kept("request grant 5", "balance")["balances"].items() >= {"Zed": 700, "Mira": 200}.items()


def test_a_roll_that_was_asked_for_is_the_players_pcs(campaign):
    campaign("pc add Ash --player Lee", "request add 'roll d20' --as Lee")
    assert "Ash rolls" in campaign.text("request grant 1")
