"""What a call can raise or warn of."""


class ParlourError(Exception):
    """The base of all the SDK's errors. Its text names the cause."""


class Refused(ParlourError):
    """The server said no, and changed nothing. `cause` is in its own words.

    `code` is the stable name of a table's refusal, and `kind` is Werewolves' error type.
    """

    def __init__(self, status: int, cause: str, kind: str | None = None, code: str | None = None) -> None:
        super().__init__(status, cause, kind, code)
        self.status, self.cause, self.kind, self.code = status, cause, kind, code

    def __str__(self) -> str:
        return self.cause


class Unauthorized(Refused):
    """The token or password is wrong or missing."""


class Unreachable(ParlourError):
    """The server was away for longer than the client's patience, and the call changed nothing."""


class OutcomeUnknown(ParlourError):
    """A change was sent and never confirmed. It may have been made, so look before you ask again."""


class UnknownFieldsWarning(UserWarning):
    """The server ignored fields of a request, which may be misspelt or from a later release."""
