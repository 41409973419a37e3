"""Bodies that work, for the API's document."""

from typing import Final

ACCOUNT: Final = {"email": "ana@example.org", "password": "a long password"}
OTHER_ACCOUNT: Final = {"email": "ben@example.org", "password": "a long password"}

_CAST: Final = {"Ana": "werewolf", "Ben": "seer", "Cleo": "witch", "Dan": "hunter", "Eve": "villager"}
_ONE, _OTHER = "a" * 24, "b" * 24

DECK: Final = {"roles": list(_CAST.values())}
NEW_GAME: Final = {"players": [{"name": name, "role": role} for name, role in _CAST.items()]}
ELECTION: Final = {"source": "all", "action": "elect-sheriff", "votes": [{"from": _ONE, "for": _OTHER}]}
ABSTENTION: Final = {"action": "elect-sheriff", "targets": []}
ORDER: Final = {"players": [_OTHER, _ONE]}
