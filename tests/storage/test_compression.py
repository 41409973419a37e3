import hashlib
import zlib

import pytest
from sqlalchemy import insert

from parlour.referee.writes import ReplyKey, load_replies
from parlour.storage import Database, compression
from parlour.storage.tables import stored_replies

ANSWER = b'{"players": [' + b'{"name": "Ana", "isAlive": true},' * 100 + b"null]}"


def test_the_dictionary_is_the_one_that_stored_games_need():
    digest = hashlib.sha256(compression._DICTIONARY.as_bytes()).hexdigest()
    assert digest == "011befb6e0dd7decec5af55366d8d6e304b01c7c89b2748ea3039b1312fcafc5"


@pytest.mark.parametrize("data", [b"", b"{}", ANSWER])
def test_what_is_stored_comes_back_and_takes_no_more_room(data):
    stored = compression.compressed(data)
    assert (compression.expanded(stored), len(stored) <= min(len(data), 200)) == (data, True)


def test_answers_are_found_together_whichever_release_kept_them(empty_database):
    bodies = {"old": zlib.compress(ANSWER), "new": compression.compressed(ANSWER), "empty": b""}
    with Database.open(empty_database) as database, database.transaction() as connection:
        same = {"scope": "a", "caller": "b", "request_digest": b"", "status": 200, "at": 0}
        connection.execute(insert(stored_replies), [same | {"key": key, "body": body} for key, body in bodies.items()])
        found = load_replies(connection, [*(ReplyKey("a", "b", key) for key in bodies), ReplyKey("a", "c", "old")])
    assert [reply and reply.body for reply in found.values()] == [ANSWER, ANSWER, b"", None]
