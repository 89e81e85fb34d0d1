"""Remedies for journeys."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "crawl.change_bells": "`crawl bells` says who rings from here on, and against what.",
    "crawl.fewer_wards": "Give one --ward for each tier. With --silver, boginky need none.",
    "crawl.finish": "Finish with `crawl end`. A new journey has the whole deck.",
    "crawl.go_on": "Go on with `crawl step`, or finish with `crawl end`.",
    "crawl.list": "`crawl list` shows them.",
    "crawl.list_tables": "`table list` shows them.",
    "crawl.name_ringer": "Name them with --ringer.",
    "crawl.start": "Set out with `crawl start`.",
}
