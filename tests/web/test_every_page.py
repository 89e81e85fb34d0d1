"""Every command at the live table, as the GM and as a player, accepted and refused.

The help's examples are given through the forms. No page may look like a terminal, or be wider than a phone.
"""

import ast
import html
import re
import secrets
import shlex
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from commands.parser.root import parse_request
from commands.service.catalogue import all_commands
from commands.service.declaring import Kind
from commands.service.examples import example_files
from commands.service.filling import as_texts
from commands.web.files import ENDINGS, handles_files, has_preview, uploaded_parameter
from commands.web.forms import has_form
from tests.commands.test_examples_in_help import FILES
from tests.support.live_table import Running
from tests.support.terminal import Terminal, seeded_entropy

COMMANDS = dict(all_commands())
UPLOADS = {name: text.encode() for name, text in FILES.items()}
# What the examples lack, or give in a way that no form can.
MORE = {"core": ["sql", "import calendar gelgelim.toml", "restore tonight.backup", "note Quiet --secret"]}
FOR_A_PLAYER = [
    "pc add Ash --purse 1gp",
    "split Ash 2sp Vane Mira",
    "dispute open 3 Unfair",
    "deck new signs",
    "deck draw signs --to Ash --face-down",
    "deck reveal signs --from Ash",
    "rules add modifier-deck",
    "do modifiers Ash",
    "do flip Ash 3",
]
MORE["core"][:0] = FOR_A_PLAYER
UPLOADS["gelgelim.toml"] = b'[[months]]\nname = "Frost"\ndays = 30\n'
AS_TYPED = {
    "a flag": r"(?<![\w-])--[a-z]",
    "a backtick": "`",
    "a typed command": rf"\bcampaign (-c|{'|'.join({name.split()[0] for name in COMMANDS})})\b",
    "padding": r"\S {3,}\S",
    "a scratch folder": r"[/\\]tmp\w{8}\b",
}


class Page(NamedTuple):
    who: str
    command: str
    # One of form, accepted, refused and screen.
    outcome: str
    html: str


class Evening:
    """A new campaign at the live table, and every page that it has shown."""

    def __init__(self, file, first_line, pages):
        Terminal(file)(first_line)
        self.live, self.pages = Running(file), pages
        self.clients = {"gm": self.live.client("gm")}

    def seat(self):
        if "player" not in self.clients and self.live.server.table.players():
            self.clients["player"] = self.live.client("Kim")
        return "player" in self.clients

    def keep(self, who, command, response, outcome="accepted"):
        assert response.status_code in (200, 400, 403, 409), (command, response.text)
        self.pages.append(Page(who, command, outcome if response.is_success else "refused", response.text))
        return response.is_success

    def give(self, who, line, /, **spoilt):
        request, client = parse_request(shlex.split(line)), self.clients[who]
        name, command = request.command, COMMANDS[request.command]
        fields = {key: as_texts(value) for key, value in request.arguments.items() if key != "markdown"}
        fields |= {each.flags[0]: as_texts(getattr(request.options, each.name)) for each in command.shared}
        fields |= {"player": "Kim"} if name == "pc add" else {}
        fields |= {"_anyway": "yes", **spoilt}
        self.clients["gm"].http.post("secrets", data={"show": "yes" if request.options.gm else "no"})
        if handles_files(name):
            return self._send(who, name, fields, is_spoilt=bool(spoilt), gm=request.options.gm)
        if command.kind is Kind.CHANGE:
            return self.keep(who, name, client.do(name, fields))
        return self.keep(who, name, client.get("do", _command=name, **fields))

    def _send(self, who, name, fields, *, is_spoilt, gm):
        file = (fields.get(uploaded_parameter(name) or "file") or [""])[0]
        file = next((each for each in UPLOADS if each.startswith(f"{file}/")), file)
        upload = (
            {"_upload": (file, b"\0" if is_spoilt else UPLOADS[file])}
            if file in UPLOADS and who == "gm"
            else None
        )
        form = {
            "_command": name,
            **fields,
            "_secrets": "on" if gm else "",
            "_ending": ".no" if is_spoilt else "",
        }
        for confirmed in ("", "yes") if has_preview(name) else ("",):
            once = {"_key": secrets.token_hex(), "_confirmed": confirmed}
            response = self.clients[who].http.post("files", data=form | once, files=upload)
            is_accepted = self.keep(who, name, response)
        if is_accepted and name in ENDINGS:
            address = html.unescape(re.search('href="(download[^"]*)"', response.text)[1])
            UPLOADS[file or f"{fields['name'][0]}.toml"] = self.clients[who].get(address).content
        return is_accepted

    def look(self, number):
        for who, client in self.clients.items():
            self.keep(who, "", client.get(), "screen")
            self.keep(who, "replay", client.get("why", entry=number))

    def look_up_every_name(self):
        for who, client in self.clients.items():
            self.keep(who, "log", record := client.get("record"))
            for ref in set(re.findall(r'about\?ref=([^"&]*)"', record.text + client.get().text)):
                assert self.keep(who, "", client.get("about", ref=ref), "form"), ref


def play(name, lines, pages, *, long):
    first, *rest = lines
    # A player tries each line first, and the GM gives what they may not.
    with closing((evening := Evening(Path(f"{name}-shared.campaign"), first, pages)).live):
        for line in ("house set players.chance table", *rest):
            if not (evening.seat() and evening.give("player", line)):
                evening.give("gm", line)
    with closing((evening := Evening(Path(f"{name}.campaign"), first, pages)).live):
        for at, line in enumerate(rest):
            # Spoiling them all at once shows only the first refusal, and these have a spelling of their own.
            command = parse_request(shlex.split(line)).command
            for each in () if handles_files(command) else COMMANDS[command].parameters:
                if "=" in (each.declared.metavar or ""):
                    assert not evening.give("gm", line, **{each.name: "Nobody?"})
            evening.give("player" if " --as " in line and evening.seat() else "gm", line)
            if evening.seat() and at % (8 if name == "core" else 1 if long else 4) == 0:
                evening.look(evening.live.server.table.campaign.head().number)
        evening.look_up_every_name()
        for who, client in evening.clients.items():
            evening.keep(who, "", client.get("commands"), "form")
            for command in dict.fromkeys(parse_request(shlex.split(line)).command for line in lines):
                evening.keep(who, command, client.get("do", _command=command), "form")
            # Out of their order most lines are refused, each for its own reason. The rest are given wrongly.
            for line in reversed(lines):
                if evening.give(who, line):
                    evening.give(who, line, **spoilt(parse_request(shlex.split(line)).command))


def spoilt(name):
    own = {each.name: "Nobody?" for each in COMMANDS[name].parameters if each.typed_as is not bool}
    return own | {"--party": "Nobody", "--at": "never"}


@pytest.fixture(scope="module")
def pages(tmp_path_factory, pytestconfig):
    found = []
    with pytest.MonkeyPatch.context() as patch, seeded_entropy(0):
        patch.chdir(tmp_path_factory.mktemp("pages"))
        patch.setenv("CAMPAIGN_AUTHOR", "gm")
        for path in example_files():
            name = path.parent.name
            play(
                name,
                [*path.read_text("utf-8").splitlines(), *MORE.get(name, ())],
                found,
                long=pytestconfig.getoption("--long"),
            )
    return list(dict.fromkeys(found))


def words_of(page):
    """What is read or spoken, a line for each element. A rule file's own text is the user's, and so is left out."""
    markup = re.sub(r'<pre class="verbatim">.*?</pre>|<head>.*?</head>', "", page.html, flags=re.DOTALL)
    spoken = re.findall(r'(?:aria-label|placeholder|title)="([^"]*)"', markup)
    return html.unescape("\n".join([re.sub("<[^>]*>", "\n", markup), *spoken]))


def given(pages, who, outcome):
    return {page.command for page in pages if (page.who, page.outcome) == (who, outcome)}


def test_every_command_is_given_and_refused(pages):
    with_forms = {name for name in COMMANDS if has_form(name)}
    for_players = {name for name in COMMANDS if has_form(name, for_players=True)}
    assert with_forms - given(pages, "gm", "accepted") == set()
    assert for_players - given(pages, "player", "accepted") == set()
    # That one takes nothing that could be wrong.
    assert COMMANDS.keys() - given(pages, "gm", "refused") == {"report rebuild"}
    assert COMMANDS.keys() - given(pages, "player", "refused") == set()


def test_no_page_shows_a_flag_a_typed_command_or_terminal_text(pages):
    found = {
        (page.command, fault, line.strip())
        for page in pages
        for line in words_of(page).splitlines()
        for fault, pattern in AS_TYPED.items()
        if re.search(pattern, line)
    }
    assert sorted(found) == []
    assert {page.command for page in pages if "<pre" in page.html} <= {"rules show"}


def test_no_refusal_spells_a_flag_in_plain_text():
    """Only a template's flag becomes a field's label. A rule file's steps are written with flags, so those may."""

    def flags_in(node):
        if isinstance(node, ast.Constant) and re.search(r"(?<![\w-])--([a-z]|$)", str(node.value)):
            yield node.lineno
        elif not (
            isinstance(node, ast.Call)
            and re.search(r"(say|suggest\w*|given|Remedy)$", ast.unparse(node.func))
        ):
            for child in ast.iter_child_nodes(node):
                yield from flags_in(child)

    assert list(flags_in(ast.parse('BadInput(f"--{role} needs a name.")'))) == [1]
    root = Path(__file__).parents[2]
    files = [
        file for top in ("ledger", "projections", "commands/service") for file in (root / top).rglob("*.py")
    ]
    found = [
        (file.name, line)
        for file in files
        if "house_rules" not in file.parts and "--" in (source := file.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Raise)
        for line in flags_in(node)
    ]
    assert found == []


# Shows each page where the table's script would, and gives the numbers of those that are too wide for it.
TOO_WIDE = """(pages) => pages.flatMap((html, at) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  const answer = page.querySelector("[data-answer]");
  dialog.close();
  find("#toast").replaceChildren();
  if (!answer) find("main").replaceChildren(...page.querySelector("main").children);
  else if (answer.dataset.answer === "receipt") toast(answer);
  else showInDialog(answer);
  drawCards(document.body);
  for (const each of findAll("details")) each.open = true;
  const boxes = [document.documentElement, ...findAll("dialog[open], #toast > *, .document, .panel")];
  const isOutside = (box) => box.scrollWidth > box.clientWidth + 1 || box.getBoundingClientRect().right > 321;
  return boxes.some(isOutside) ? [at] : [];
})"""


def test_no_page_scrolls_sideways_on_the_narrowest_phone(pages, live, sit, long):
    too_wide = []
    for who, link in (("gm", "gm"), ("player", "Kim")):
        window, own = sit(live, link), [page for page in pages if page.who == who]
        own = own if long else Random(0).sample(own, 80)
        too_wide += [own[at][:3] for at in window.evaluate(TOO_WIDE, [page.html for page in own])]
        assert window.evaluate(TOO_WIDE, [f'<div data-answer="page"><pre>{"wide " * 40}']) == [0]
    assert too_wide == []
