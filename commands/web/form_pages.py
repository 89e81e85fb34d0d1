"""The addresses of forms."""

from commands.web.answers import Answers
from commands.web.visits import Listed, acts


def form_pages(answers: Answers) -> list[Listed]:
    return [
        ("GET", "do", acts, lambda visit: answers.ask(visit.viewer, visit.filled)),
        ("POST", "do", acts, lambda visit: answers.change(visit.viewer, visit.filled)),
    ]
