"""Discord's documented limits, held against each request that the bot made. No figure here comes from the bot's code.

They are from its pages on application commands, receiving and responding, messages and the component reference.
"""

import re

ROW, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
DEFERRED, COMPLETIONS, MODAL, EPHEMERAL = 5, 8, 9, 64


def sized(text, most, least=1):
    assert least <= len(text.encode("utf-16-le")) // 2 <= most, (most, text)
    assert text.strip() or not least


def check_commands(commands):
    assert len({each["name"] for each in commands}) == len(commands) <= 100
    for command in commands:
        options = command["options"]
        assert len({each["name"] for each in options}) == len(options) <= 25
        required = [each["required"] for each in options]
        assert required == sorted(required, reverse=True)
        for each in (command, *options):
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", each["name"]), each["name"]
            sized(each["description"], 100)
        assert sum(len(each["name"] + each["description"]) for each in (command, *options)) <= 8000


def check_message(message):
    sized(message["content"], 2000)
    assert message["allowed_mentions"] == {"parse": []}
    sized(message.get("nonce", ""), 25, 0)
    rows = message.get("components", [])
    assert len(rows) <= 5 and all(row["type"] == ROW for row in rows)
    ids = [each["custom_id"] for row in rows for each in row["components"]]
    assert len(set(ids)) == len(ids), ids
    for row in rows:
        kinds = [each["type"] for each in row["components"]]
        assert kinds == [SELECT] or (set(kinds) == {BUTTON} and len(kinds) <= 5)
        for each in row["components"]:
            sized(each["custom_id"], 100)
            sized(each["label"], 80) if each["type"] == BUTTON else check_select(each)


def check_select(select):
    options = select["options"]
    assert 1 <= len({each["value"] for each in options}) == len(options) <= 25
    assert 1 <= select["min_values"] <= select["max_values"] <= len(options)
    sized(select["placeholder"], 150)
    for each in options:
        sized(each["label"], 100)
        sized(each["value"], 100)
        sized(each.get("description", ""), 100, 0)


def check_modal(modal):
    sized(modal["title"], 45)
    sized(modal["custom_id"], 100)
    assert 1 <= len(modal["components"]) <= 5
    for each in modal["components"]:
        assert (each["type"], each["component"]["type"]) == (LABEL, TEXT_INPUT)
        sized(each["label"], 45)
        sized(each["component"]["custom_id"], 100)
        sized(each["component"].get("value", ""), 4000, 0)


def check_request(request):
    """It also holds every reply to being ephemeral."""
    body, path = request.json, request.path
    if path.endswith("/commands"):
        check_commands(body)
    elif path.endswith("/callback") and body["type"] == COMPLETIONS:
        assert len(body["data"]["choices"]) <= 25
        for each in body["data"]["choices"]:
            sized(each["name"], 100)
            sized(each["value"], 100)
    elif path.endswith("/callback") and body["type"] == MODAL:
        check_modal(body["data"])
    elif path.endswith("/callback"):
        assert body["type"] != DEFERRED or body["data"]["flags"] & EPHEMERAL
    elif request.method in ("POST", "PATCH") and not path.endswith("/threads"):
        check_message(body)
        assert not (request.method == "POST" and path.startswith("/webhooks")) or body["flags"] & EPHEMERAL
