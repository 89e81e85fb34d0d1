"""Remedies for contests."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "contest.add_skill": "To add a skill, bring in its table with `import table FILE --name SKILL`.",
    "contest.persuade": "Use `persuade start`.",
}
