"""Altering a journal as a dishonest GM would, with or without covering the tracks."""

import json
from hashlib import sha256
from pathlib import Path


def read(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def write(path, lines):
    Path(path).write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")


def rechain(lines):
    """Make every hash, and the first line, agree with what the entries now hold."""
    head = "0" * 64
    for entry in lines[1:]:
        values = [
            head,
            *(event[key] for event in entry["events"] for key in ("aggregate", "version", "topic", "data")),
        ]
        framed = (b"%d:%b," % (len(data), data) for data in (str(value).encode() for value in values))
        head = entry["hash"] = sha256(b"".join(framed)).hexdigest()
    lines[0].update(entries=len(lines) - 1, head=head)
    return lines


def edit(lines, topic, change, where=lambda data: True):
    """Change the first matching event's data, and return its entry's number."""
    for entry in lines[1:]:
        for event in entry["events"]:
            if event["topic"] == topic and where(data := json.loads(event["data"])):
                event["data"] = json.dumps(data | change(data), separators=(",", ":"))
                return entry["entry"]
    raise LookupError(topic)


def add_event(lines, entry, aggregate, topic, data):
    """At the end of an entry, and with the versions of the later ones left as they are."""
    earlier = [
        event for line in lines[1 : entry + 1] for event in line["events"] if event["aggregate"] == aggregate
    ]
    event = {"aggregate": aggregate, "version": len(earlier) + 1, "topic": topic, "data": json.dumps(data)}
    lines[entry]["events"].append(event)


def add_payment(lines, entry, payer, payee, amount):
    add_event(lines, entry, f"purse:{payer}", "purse.debited", {"amount": amount, "payee": payee})
    add_event(lines, entry, f"purse:{payee}", "purse.credited", {"amount": amount, "payer": payer})


def edit_header(lines, entry, change):
    header = lines[entry]["events"][0]
    header["data"] = json.dumps((data := json.loads(header["data"])) | change(data))
