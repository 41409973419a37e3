"""A move can be stored and its reply lost. With an Idempotency-Key, the retry gets that reply and moves nothing."""

import hashlib
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from starlette.requests import Request

from parlour.core import Refusal
from parlour.referee import Receipt, ReceiptKey, Rules, Transaction
from parlour.web.replies import JSON, Problem, Response

Work: TypeAlias = Callable[[Transaction], Response]

HEADER = "Idempotency-Key"
KEY_PATTERN = "^[ -~]{1,255}$"


def request_digest(request: Request, body: bytes) -> bytes:
    target = (request.method, request.scope["path"], request.scope["query_string"])
    return hashlib.sha256(repr(target).encode() + body).digest()


def once(work: Work, game: Rules[Any], key: ReceiptKey, digest: bytes, explain: Callable[[Refusal], Response]) -> Work:
    """`work`, with its answer committed beside its move. A refusal is an answer too; a `Problem` is not."""
    if not re.fullmatch(KEY_PATTERN, key.key):
        raise Problem(400, f"{HEADER} must be 1 to 255 printable ASCII characters")

    def first_time_only(transaction: Transaction) -> Response:
        if transaction.find(game, key.match_id) is None:
            return work(transaction)
        if (receipt := transaction.receipt(key)) is not None:
            if receipt.request_digest != digest:
                raise Problem(400, f"this {HEADER} was already used for another request")
            headers = {"Idempotent-Replayed": "true"}
            return Response(receipt.body, receipt.status, headers, JSON if receipt.body else None)
        try:
            reply = work(transaction)
        except Refusal as refusal:
            transaction.start_over()
            reply = explain(refusal)
        transaction.keep_receipt(key, Receipt(digest, reply.status_code, bytes(reply.body)))
        return reply

    return first_time_only
