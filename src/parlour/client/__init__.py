"""The Python SDK. It loads none of the server.

There is a module for each game: `parlour.client.capture`, `parlour.client.minesweeper` and
`parlour.client.werewolves`. `parlour.client.tables` plays any game that takes seats. What they list in `__all__` is
public, as are the errors and the warning here.
"""

from parlour.client._errors import (
    OutcomeUnknown,
    ParlourError,
    Refused,
    Unauthorized,
    UnknownFieldsWarning,
    Unreachable,
)

__all__ = ["OutcomeUnknown", "ParlourError", "Refused", "Unauthorized", "UnknownFieldsWarning", "Unreachable"]
