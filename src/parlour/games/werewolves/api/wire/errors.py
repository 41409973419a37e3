"""The one shape of every error, and the number that clients know each type by."""

from typing import Annotated, Final

from msgspec import Meta, Struct, field

from parlour.core import Refusal
from parlour.web import Problem, Response, json_reply

CODES: Final = {
    "BAD_REQUEST": 1,
    "UNAUTHORIZED": 2,
    "EMAIL_EXISTS": 3,
    "NOT_FOUND": 4,
    "INTERNAL_SERVER_ERROR": 5,
    "BAD_TOKEN": 6,
    "BAD_CREDENTIALS": 7,
    "PLAYERS_NAME_NOT_UNIQUE": 8,
    "NO_WEREWOLF_IN_GAME_COMPOSITION": 9,
    "NO_VILLAGER_IN_GAME_COMPOSITION": 10,
    "GAME_MASTER_HAS_ON_GOING_GAMES": 11,
    "GAME_DOESNT_BELONG_TO_USER": 12,
    "BAD_PLAY_SOURCE": 13,
    "BAD_PLAY_ACTION": 14,
    "VOTES_REQUIRED": 14,  # the same as the one before, as clients expect
    "VOTES_CANT_BE_EMPTY": 15,
    "BAD_VOTE_STRUCTURE": 16,
    "SAME_VOTE_SOURCE_AND_TARGET": 17,
    "CANT_VOTE": 18,
    "CANT_BE_VOTE_TARGET": 19,
    "CANT_VOTE_MULTIPLE_TIMES": 20,
    "TIE_IN_VOTES": 21,
    "TARGETS_REQUIRED": 22,
    "TARGETS_CANT_BE_EMPTY": 23,
    "BAD_TARGETS_LENGTH": 24,
    "BAD_TARGET_STRUCTURE": 25,
    "NOT_TARGETABLE": 26,
    "CANT_LOOK_AT_HERSELF": 27,
    "CANT_EAT_EACH_OTHER": 28,
    "BAD_LIFE_POTION_USE": 29,
    "ONLY_ONE_LIFE_POTION": 30,
    "ONLY_ONE_DEATH_POTION": 31,
    "NON_UNIQUE_TARGETS": 32,
    "CANT_PROTECT_TWICE": 33,
    "CANT_BE_CHOSEN_AS_TIEBREAKER": 34,
    "NO_MORE_PLAY_ALLOWED": 35,
    "CANT_BE_RESET": 36,
    "TOO_MANY_REQUESTS": 37,
    "SISTERS_MUST_BE_TWO": 38,
    "BROTHERS_MUST_BE_THREE": 39,
    "WILD_CHILD_CANT_CHOOSE_HIMSELF": 40,
    "DOG_WOLF_MUST_CHOOSE_SIDE": 41,
    "TARGET_ALREADY_EATEN": 42,
    "TARGET_MUST_BE_EATEN_BY_WEREWOLVES": 43,
    "ABSENT_VILE_FATHER_OF_WOLVES": 44,
    "ONLY_ONE_INFECTION": 45,
    "TOO_MUCH_PLAYERS_WITH_ROLE": 46,
    "CANT_CHARM_HIMSELF": 47,
    "ALREADY_CHARMED": 48,
    "CANT_VOTE_ALREADY": 49,
    "MUST_EAT_WEREWOLF": 50,
    "CANT_EAT_HIMSELF": 51,
    "STUTTERING_JUDGE_ABSENT": 52,
    "STUTTERING_JUDGE_POWERLESS": 53,
    "VOTE_REQUESTS_EXCEEDED": 54,
    "BAD_PLAY_ACTION_FOR_SIDE_CHOICE": 55,
    "BAD_PLAY_ACTION_FOR_JUDGE_REQUEST": 56,
    "BAD_PLAY_ACTION_FOR_INFECTION": 57,
    "BAD_PLAY_ACTION_FOR_POTION": 58,
    "STUTTERING_JUDGE_DIDNT_CHOOSE_SIGN_YET": 59,
    "ADDITIONAL_CARDS_NOT_ALLOWED": 60,
    "FORBIDDEN_ADDITIONAL_CARD_ROLE_FOR_THIEF": 61,
    "NEED_ADDITIONAL_CARDS_FOR_THIEF": 62,
    "BAD_PLAY_ACTION_FOR_CHOSEN_CARD": 63,
    "CHOSEN_CARD_NOT_FOUND": 64,
    "THIEF_MUST_STEAL": 65,
    "ALL_PLAYERS_POSITION_NOT_SET": 66,
    "PLAYERS_POSITION_NOT_UNIQUE": 67,
    "PLAYER_POSITION_TOO_HIGH": 68,
    "THIEF_ADDITIONAL_CARDS_COUNT_NOT_RESPECTED": 69,
    "TABLE_IS_FULL": 70,
}

# All other types are 400.
_STATUSES: Final = {
    "UNAUTHORIZED": 401,
    "BAD_CREDENTIALS": 401,
    "GAME_DOESNT_BELONG_TO_USER": 401,
    "NOT_FOUND": 404,
    "CHOSEN_CARD_NOT_FOUND": 404,
}

# For what the server refuses before a route has its say. All other statuses are BAD_REQUEST.
_TYPES_OF_STATUSES: Final = {
    401: "UNAUTHORIZED",
    404: "NOT_FOUND",
    429: "TOO_MANY_REQUESTS",
    500: "INTERNAL_SERVER_ERROR",
    503: "INTERNAL_SERVER_ERROR",
}

# What the shared tables refuse, by its reason or its code. Clients know these as 400.
_TYPES_AT_TABLES: Final = {
    "NAME_TAKEN": "PLAYERS_NAME_NOT_UNIQUE",
    "TABLE_FULL": "TABLE_IS_FULL",
    "TABLE_NOT_OPEN": "NO_MORE_PLAY_ALLOWED",
    "another-game-playing": "GAME_MASTER_HAS_ON_GOING_GAMES",
    "game-not-started": "BAD_REQUEST",
    "too-few-players": "BAD_REQUEST",
    "too-many-changes": "BAD_REQUEST",
}


class WerewolvesError(Struct, kw_only=True):
    """`data` is a sentence that names the cause."""

    code: int
    http_code: int = field(name="HTTPCode")
    type: Annotated[str, Meta(extra_json_schema={"enum": list(CODES)})]
    data: str


class Denial(Problem):
    """An error of one of the API's own types that doesn't come from the rules."""

    def __init__(self, kind: str, cause: str) -> None:
        super().__init__(_STATUSES.get(kind, 400), cause)
        self.kind = kind


def explain(error: Problem | Refusal, cause: str) -> Response:
    if kind := _TYPES_AT_TABLES.get(error.reason.name if isinstance(error, Refusal) else error.code):
        error = Denial(kind, error.cause)
    elif isinstance(error, Refusal):
        # A cancellation, a review or an undo at the wrong time has no type of its own.
        error = Denial(error.reason.name if error.reason.name in CODES else "BAD_REQUEST", error.cause)
    kind = error.kind if isinstance(error, Denial) else _TYPES_OF_STATUSES.get(error.status, "BAD_REQUEST")
    sentence = f"{cause[:1].upper()}{cause[1:].removesuffix('.')}."
    return json_reply(WerewolvesError(code=CODES[kind], http_code=error.status, type=kind, data=sentence), error.status)
