"""A change can be stored and its reply lost. With an Idempotency-Key, the retry gets that reply and changes nothing."""

import hashlib
import re
from collections.abc import Callable
from typing import TypeAlias

from starlette.requests import Request

from parlour.core import Refusal, phrase
from parlour.referee import ReplyKey, StoredReply, Transaction
from parlour.web.http.replies import JSON, Problem, Response

Work: TypeAlias = Callable[[Transaction], Response]

HEADER = "Idempotency-Key"
REPLAYED = "Idempotent-Replayed"
KEY_PATTERN = "^[ -~]{1,255}$"
_KEY = re.compile(KEY_PATTERN.encode())


def key_in(headers: dict[bytes, bytes]) -> str | None:
    if (key := headers.get(b"idempotency-key")) is None:
        return None
    if not _KEY.fullmatch(key):
        raise Problem(400, phrase("{header} must be 1 to 255 printable ASCII characters", header=HEADER))
    return key.decode()


def request_digest(request: Request, body: bytes) -> bytes:
    target = (request.method, request.scope["path"], request.scope["query_string"])
    return hashlib.sha256(repr(target).encode() + body).digest()


def first_time_only(
    transaction: Transaction, work: Work, key: ReplyKey, digest: bytes, explain: Callable[[Refusal], Response]
) -> Response:
    """`work`, with its reply committed beside its change. A refusal is a reply too; a `Problem` is not.

    The caller holds a lock that any other node with this key would wait for.
    """
    if (stored := transaction.stored_reply(key)) is not None:
        if stored.request_digest != digest:
            raise Problem(400, phrase("this {header} was already used for another request", header=HEADER))
        return Response(stored.body, stored.status, {REPLAYED: "true"}, JSON if stored.body else None)
    try:
        reply = work(transaction)
    except Refusal as refusal:
        transaction.start_over()
        reply = explain(refusal)
    transaction.store_reply(key, StoredReply(digest, reply.status_code, bytes(reply.body)))
    return reply
