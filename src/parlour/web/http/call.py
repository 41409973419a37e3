"""One request, as a route sees it."""

from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote

import msgspec
from starlette.requests import Request

from parlour.core import Refusal, phrase
from parlour.core.unknown_fields import unknown_fields
from parlour.referee import Match, ReplyKey, Rules, Transaction
from parlour.web.http import idempotency
from parlour.web.http.credentials import token_digest
from parlour.web.http.rate_limits import per_minute
from parlour.web.http.replies import Problem, Response
from parlour.web.ops.traffic import address_in
from parlour.web.services import Services

T = TypeVar("T")

_SCHEMES = ("basic", "bearer", "token")
WRONG_TOKENS = per_minute(200, "wrong tokens")


class Call:
    """Nothing is parsed until the route asks, because each game has its own order of refusals."""

    def __init__(
        self,
        request: Request,
        headers: dict[bytes, bytes],
        path: dict[str, str],
        body: bytes,
        services: Services,
        explain: Callable[[Request, Refusal], Response],
    ) -> None:
        self.request = request
        self.path = path
        self.settings = services.settings
        self.referee = services.referee
        self.credentials = services.credentials
        self.limiter = services.limiter
        self.streams = services.streams
        self.presence = services.presence
        self.table_games = services.table_games
        self.spectators = services.spectators
        self.workers = services.workers
        self.unknown_fields: list[str] = []
        self.has_honoured_key = False
        self.reply_headers: dict[str, str] = {}
        self.sign_in: str | None = None
        """What stays the same when the caller's token is renewed."""
        self._translations = services.translations
        self._headers = headers
        self._body = body
        self._explain = explain

    @property
    def address(self) -> str:
        return address_in(self.request.scope)

    @property
    def authorization(self) -> tuple[str, str]:
        """The scheme in lower case, and the credentials. A bare secret has no scheme; no header has neither."""
        header = self._headers.get(b"authorization", b"").decode("latin-1").strip()
        scheme, _, secret = header.partition(" ")
        return (scheme.lower(), secret.strip()) if scheme.lower() in _SCHEMES else ("", header)

    def translated(self, cause: str) -> str:
        return self._translations.for_caller(self.request, cause)

    def explain(self, refusal: Refusal) -> Response:
        """The answer that raising it would give."""
        return self._explain(self.request, refusal)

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
            parsed = msgspec.json.decode(self._body.strip() or b"{}", type=shape)
            self.unknown_fields = unknown_fields(self._body.strip() or b"{}", shape)
        except msgspec.ValidationError as error:
            raise Problem(400, phrase("the body is not valid: {error}", error=error)) from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Problem(400, phrase("the body is not JSON: {error}", error=error)) from None
        except RecursionError:
            raise Problem(400, "the body is nested too deeply") from None
        return parsed

    def query(self, shape: type[T]) -> T:
        """The query string as a struct, or 400."""
        query = self.request.scope["query_string"].decode("latin-1")
        values = dict(parse_qsl(query, keep_blank_values=True)) if query else {}
        try:
            return msgspec.convert(values, shape, strict=False)
        except msgspec.ValidationError as error:
            raise Problem(400, phrase("the query is not valid: {error}", error=error)) from None

    async def move(self, game: Rules[Any], match_id: str, caller: str, work: idempotency.Work) -> Response:
        """Run `work` as `Referee.run` does, but once for each Idempotency-Key of this match and caller."""
        self.has_honoured_key = True
        if (key := idempotency.key_in(self._headers)) is None:
            return await self.referee.run(work, match_id)
        reply_key, digest = ReplyKey(match_id, caller, key), idempotency.request_digest(self.request, self._body)

        def once(transaction: Transaction) -> Response:
            if transaction.find(game, match_id) is None:
                return work(transaction)
            return idempotency.first_time_only(transaction, work, reply_key, digest, self.explain)

        return await self.referee.run(once, match_id, reply_key)

    async def change(self, work: idempotency.Work, *, without_secrets: bytes | None = None) -> Response:
        """The same for a change outside any match, such as making one. A key belongs to this path and caller.

        A quick hash of the request is stored, so a body that holds a password is given `without_secrets`.
        """
        self.has_honoured_key = True
        if (key := idempotency.key_in(self._headers)) is None:
            return await self.referee.run(work)
        caller = token_digest(self.sign_in or self.authorization[1] or self.address).hex()
        reply_key = ReplyKey(f"{self.request.method} {quote(self.request.scope['path'])}", caller, key)
        digest = idempotency.request_digest(self.request, without_secrets or self._body)

        def once(transaction: Transaction) -> Response:
            transaction.hold(" ".join(reply_key))
            return idempotency.first_time_only(transaction, work, reply_key, digest, self.explain)

        return await self.referee.run(once)

    async def wait(
        self, game: Rules[T], match_id: str, until: Callable[[Match[T]], bool], seconds: float
    ) -> Match[T] | None:
        """`Referee.wait`, for a caller whose token has been checked and who is not waiting too often already."""
        waits, token = self.limiter.waits, self.authorization[1].lower()
        waits.require_room(token)
        with waits.holding(token):
            return await self.referee.wait(game, match_id, until, seconds)
