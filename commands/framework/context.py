"""Where the reader of money sheets still looks for the context."""

from commands.service.context import Context as Context
