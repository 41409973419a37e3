import time

import jwt
import pytest

from parlour.web.http.credentials import Credentials

KEY = b"k" * 32


@pytest.mark.parametrize("ahead", [1, 3600])
def test_a_token_from_a_clock_that_is_ahead_is_good_if_it_is_ours(ahead):
    claims = {"iat": int(time.time()) + ahead, "exp": int(time.time()) + 86_400}
    assert Credentials("admin", KEY).verify(jwt.encode(claims, KEY)) == claims
    with pytest.raises(jwt.InvalidSignatureError):
        Credentials("admin", KEY).verify(jwt.encode(claims, b"x" * 32))
