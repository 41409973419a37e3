"""One request, as a route sees it."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from starlette.requests import Request

from parlour.core import Refusal
from parlour.referee import Match, ReceiptKey, Rules
from parlour.web import idempotency
from parlour.web.rate_limits import per_minute
from parlour.web.replies import Problem, Response
from parlour.web.services import Services
from parlour.web.traffic import address_in

T = TypeVar("T")

_SCHEMES = ("basic", "bearer", "token")
WRONG_TOKENS = per_minute(200, "wrong tokens")


class Call:
    """Nothing is parsed until the route asks, because each game has its own order of refusals."""

    def __init__(
        self,
        request: Request,
        path: dict[str, str],
        body: bytes,
        services: Services,
        explain: Callable[[Refusal], Response],
    ) -> None:
        self.request = request
        self.path = path
        self.settings = services.settings
        self.referee = services.referee
        self.credentials = services.credentials
        self.limiter = services.limiter
        self.streams = services.streams
        self.workers = services.workers
        self._body = body
        self._explain = explain

    @property
    def address(self) -> str:
        return address_in(self.request.scope)

    @property
    def authorization(self) -> tuple[str, str]:
        """The scheme in lower case, and the credentials. A bare secret has no scheme; no header has neither."""
        header = self.request.headers.get("authorization", "").strip()
        scheme, _, secret = header.partition(" ")
        return (scheme.lower(), secret.strip()) if scheme.lower() in _SCHEMES else ("", header)

    def is_admin(self, token: str) -> bool:
        """An operator may have chosen a weak token, so wrong guesses are limited, across all games."""
        self.limiter.spend(WRONG_TOKENS, self.address)
        if is_right := self.credentials.is_admin(token):
            self.limiter.refund(WRONG_TOKENS, self.address)
        return is_right

    def body(self, shape: type[T], *, optional: bool = False) -> T:
        """The JSON body, or 400. An optional body that is absent reads as `{}`."""
        if not self._body.strip() and not optional:
            raise Problem(400, "the request needs a JSON body")
        try:
            return msgspec.json.decode(self._body.strip() or b"{}", type=shape)
        except msgspec.ValidationError as error:
            raise Problem(400, f"the body is not valid: {error}") from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Problem(400, f"the body is not JSON: {error}") from None
        except RecursionError:
            raise Problem(400, "the body is nested too deeply") from None

    def query(self, shape: type[T]) -> T:
        """The query string as a struct, or 400."""
        values = dict(self.request.query_params) if self.request.scope["query_string"] else {}
        try:
            return msgspec.convert(values, shape, strict=False)
        except msgspec.ValidationError as error:
            raise Problem(400, f"the query is not valid: {error}") from None

    async def move(self, game: Rules[Any], match_id: str, caller: str, work: idempotency.Work) -> Response:
        """Run `work` as `Referee.run` does, but once for each Idempotency-Key of this match and caller."""
        if (key := self.request.headers.get(idempotency.HEADER)) is not None:
            digest = idempotency.request_digest(self.request, self._body)
            work = idempotency.once(work, game, ReceiptKey(match_id, caller, key), digest, self._explain)
        return await self.referee.run(work, match_id)

    async def wait(
        self, game: Rules[T], match_id: str, until: Callable[[Match[T]], bool], seconds: float
    ) -> Match[T] | None:
        """`Referee.wait`, for a caller whose token has been checked and who is not waiting too often already."""
        waits, token = self.limiter.waits, self.authorization[1].lower()
        waits.require_room(token)
        with waits.holding(token):
            return await self.referee.wait(game, match_id, until, seconds)
