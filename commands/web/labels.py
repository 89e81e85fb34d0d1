"""What the live table calls commands and options, in its forms and in the sentences that speak of them."""

from commands.service.filling import capitalised, label_for
from projections.documents.door import Door


class Labels(Door):
    """It links and offers nothing, as within a link or a field's label."""

    def option(self, flag: str) -> str:
        return label_for(flag.lstrip("-"))

    def command(self, name: str) -> str:
        return capitalised(name)
