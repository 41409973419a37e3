"""What clients send in a query string."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, TypeAlias

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from parlour.core import phrase
from parlour.games.werewolves.api.wire.values import Name, clean_name
from parlour.games.werewolves.api.wire.words import Happening, RoleName, Source
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS
from parlour.games.werewolves.rules.dealing.deck import FIRST_ROLES
from parlour.games.werewolves.rules.dealing.suggestion import Wishes
from parlour.games.werewolves.rules.match import RECENT_ENTRIES, Entry
from parlour.games.werewolves.rules.model.names import Status
from parlour.web import Problem

_FORBIDDABLE: dict[str, RoleName] = {
    name: role.name for name, role in FIRST_ROLES.items() if name not in ("villager", "werewolf")
}

Fields: TypeAlias = Annotated[str, Meta(description="Keep only these fields, separated by commas, and `_id`.")]
_FirstName: TypeAlias = Annotated[str, Meta(description=f"And so on, for up to {MAX_PLAYERS} players.")]
_Forbidden: TypeAlias = Annotated[
    str, Meta(description="And so on, for each role to leave out.", extra_json_schema={"enum": list(_FORBIDDABLE)})
]


class Query(Struct, frozen=True, rename="kebab"):
    pass


class RolesQuery(Query, frozen=True):
    all: Annotated[bool, Meta(description="Also the roles that clients of 0.11 can't show.")] = False


class UsersQuery(Query, frozen=True):
    fields: Fields = ""


class GameQuery(Query, frozen=True):
    history_limit: Annotated[int, Meta(ge=0, description="How many entries to show; 0 for all.")] = RECENT_ENTRIES


class GamesQuery(GameQuery, frozen=True):
    status: Status | UnsetType = UNSET
    fields: Fields = ""


class HistoryQuery(Query, frozen=True):
    play_source: Source | UnsetType = UNSET
    play_action: Happening | UnsetType = UNSET

    def keeps(self, entry: Entry) -> bool:
        return self.play_source in (UNSET, entry.record.source) and self.play_action in (UNSET, entry.record.action)


class SuggestionQuery(Query, frozen=True):
    """A struct can't hold the two numbered lists, so it declares how each starts, and `_numbered` reads them."""

    first: _FirstName = field(name="players[0][name]")
    second: Name = field(name="players[1][name]")
    third: Name = field(name="players[2][name]")
    fourth: Name = field(name="players[3][name]")
    forbidden: _Forbidden | UnsetType = field(name="forbidden-roles[0]", default=UNSET)
    are_recommended_min_players_respected: bool = True
    are_powerful_villager_roles_prioritized: bool = True
    are_powerful_werewolf_roles_prioritized: bool = True

    def names(self, parameters: Mapping[str, str]) -> list[str]:
        names = _numbered(parameters, r"players\[([0-9]{1,9})\]\[name\]")
        if len(names) > MAX_PLAYERS:
            raise Problem(
                400, phrase("A game has at most {most} players, not {count}.", most=MAX_PLAYERS, count=len(names))
            )
        return [clean_name(name) for name in names]

    def wishes(self, parameters: Mapping[str, str]) -> Wishes:
        forbidden = _numbered(parameters, r"forbidden-roles\[([0-9]{1,9})\]")
        if not _FORBIDDABLE.keys() >= set(forbidden):
            raise Problem(400, "`forbidden-roles` takes the names of roles, other than villager and werewolf.")
        return Wishes(
            forbidden=frozenset(_FORBIDDABLE[name] for name in forbidden),
            respect_recommended_sizes=self.are_recommended_min_players_respected,
            prefer_powerful_villagers=self.are_powerful_villager_roles_prioritized,
            prefer_powerful_werewolves=self.are_powerful_werewolf_roles_prioritized,
        )


def keep_fields(answers: Sequence[Struct], fields: str) -> Sequence[object]:
    if not fields:
        return answers
    kept = {"_id", *(name.strip() for name in fields.split(","))}
    return [{name: value for name, value in one.items() if name in kept} for one in msgspec.to_builtins(answers)]


def _numbered(parameters: Mapping[str, str], pattern: str) -> list[str]:
    found = [(int(match[1]), value) for key, value in parameters.items() if (match := re.fullmatch(pattern, key))]
    return [value for _, value in sorted(found)]
