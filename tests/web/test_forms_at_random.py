"""Every generated form is filled in at random, with second thoughts. The service must get what the form shows."""

from pathlib import Path
from random import Random

import pytest

from commands.service.catalogue import all_commands, command_named
from commands.service.declaring import Kind
from commands.service.filling import EITHER
from commands.service.open_campaign import OpenCampaign
from commands.service.options import Options
from commands.web.file_commands import RESCUES
from commands.web.files import handles_files
from commands.web.forms import has_form
from commands.web.html import address
from commands.web.live_table import LiveTable
from ledger.errors import BadInput
from tests.support.tapping import DESKTOP, is_accessible

# Between them they have every kind of field. The rest are sampled, unless the run is long.
ALWAYS_TRIED = ("dispute rule", "fate claim", "import items", "pay", "pc add", "report items")
# It clicks and types as the browser does for a user, and then reads each field as a user would, before sending it.
FILL_AND_SEND = """async ([address, seed]) => {
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const type = (box, text) => { box.focus(); box.select(); document.execCommand("insertText", false, text); };
  const words = () => ["Old Tam", "Zoë & <b>", '"5" gp', "a=b+c%20"][below(4)] + below(100);
  dialog.close();
  await follow(address);
  const form = find("form[data-open]", dialog);
  for (const fold of findAll("details", dialog)) if (!fold.open) find("summary", fold).click();
  const shown = {};
  for (const field of findAll(".field", form)) {
    const ticks = field.matches("[data-at-once]") ? [] : findAll("[type=radio], [type=checkbox]", field);
    const box = find("textarea, input:not([type=radio], [type=checkbox])", field);
    if (box?.type === "file") {
      const dropped = new DataTransfer();
      dropped.items.add(new File(["Name"], "some.csv"));
      box.files = dropped.files;
      box.dispatchEvent(new Event("input", { bubbles: true }));
      continue;
    }
    const text = () => (box.placeholder === "One to a line" ? `${words()}\\n${words()}` : words());
    const write = () => type(box, box.type === "number" ? `${1 + below(50)}` : text());
    for (let left = below(5); left > 0; left--) {
      if (ticks.length && (!box || below(3))) ticks[below(Math.min(ticks.length, 4))].click();
      else write();
    }
    const isEmpty = !box?.value && !ticks.some((each) => each.checked);
    if (isEmpty && !field.closest(".more")) box ? write() : ticks[0].click();
  }
  for (const field of findAll(".field:not(:has([type=file]))", form)) {
    const ticks = findAll("[type=radio], [type=checkbox]", field);
    const box = find("textarea, input:not([type=radio], [type=checkbox])", field);
    const badge = (tick) => Number(getComputedStyle(tick.parentNode, "::after").content.replace(/\\D/g, ""));
    const ticked = ticks.filter((each) => each.checked).sort((a, b) => badge(a) - badge(b));
    const name = (box ?? ticks[0]).name;
    const tapped = ticked.map((each) => field.matches(".flag") || each.value);
    shown[name] = [...tapped, ...(box?.value.split("\\n") ?? [])].filter(Boolean);
  }
  await mark();
  find(".refusal", dialog)?.remove();
  find(".submit button", form).click();
  while (!find(".refusal", dialog)) await new Promise((done) => setTimeout(done, 5));
  // No finger is about to land a second time.
  document.body.ariaBusy = null;
  return [shown, find(".refusal", dialog).textContent];
}"""


def expected(command, shown):
    """By parameter, from the rule that an empty field gives nothing, and that any other gives all that it shows."""
    shown = shown | {flag: [True] for flag in shown.get(EITHER, ())}
    fields = [(each, each.name) for each in command.parameters]
    fields += [(each, each.flags[0]) for each in command.shared]
    found = {}
    for parameter, name in fields:
        if values := shown.get(name):
            if parameter.typed_as == list[str]:
                found[parameter.name] = values
            elif parameter.declared.type and parameter.declared.type.name == "cards":
                found[parameter.name] = ", ".join(values)
            else:
                (value,) = values
                found[parameter.name] = parameter.typed_as(value)
    return found


@pytest.mark.parametrize("who", ["gm", "Kim"])
def test_the_service_receives_what_each_form_shows(who, live, party, sit, monkeypatch, long):
    Path("crowd.csv").write_text("Name\n" + "".join(f"Guard {number}\n" for number in range(30)))
    party(
        "import characters crowd.csv --kind npc",
        "pc add Oto --player Kim",
        "counter new XP",
        "deck new omens",
    )
    party("item add Rope --to Vane", "item add Lamp --to Vane", "faction new Rats", "clock new Doom --size 4")
    party("faction garrison Vane")
    page, received = sit(live, who, DESKTOP), []
    page.expose_function("mark", received.clear)

    def receive(request):
        received.append(request)
        raise BadInput("Received.")

    monkeypatch.setattr(OpenCampaign, "perform", lambda _, actor, request, **__: receive(request))
    monkeypatch.setattr(OpenCampaign, "view", lambda _, actor, request: receive(request))
    monkeypatch.setattr(LiveTable, "give_locally", lambda _, request, *__, **___: receive(request))
    # A rule file's form is that of one move, and the rescues' are made by hand.
    names = [name for name, _ in all_commands() if has_form(name, for_players=who != "gm")]
    names = [name for name in names if name not in ("do", *RESCUES)]
    if who != "gm" and not long:
        # A player's reads have the GM's forms.
        names = [name for name in names if command_named(name).kind is Kind.CHANGE]
    if not long:
        names = [name for name in names if name in ALWAYS_TRIED] + Random(0).sample(names, 8)
    for seed, name in enumerate(names * (5 if long else 1), 1):
        command = command_named(name)
        shown, told = page.evaluate(FILL_AND_SEND, [address(name), seed * 7919])
        assert len(received) == 1, (name, shown, told)
        (request,) = received
        options = {
            key: value for key, value in request.options._asdict().items() if value != getattr(Options(), key)
        }
        # The server itself says where a file is, and whether this is a preview.
        files = {"file", "dry_run"} if handles_files(name) else ()
        got = {key: value for key, value in (request.arguments | options).items() if key not in files}
        wanted = expected(command, shown)
        assert (request.command, got) == (name, wanted)
        if long or name == "fate claim":
            is_accessible(page)
