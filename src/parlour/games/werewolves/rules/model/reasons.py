"""Why the rules say no. A role's file has its own reasons."""

from enum import Enum, auto


class Reason(Enum):
    # The deal
    PLAYERS_NAME_NOT_UNIQUE = auto()
    ALL_PLAYERS_POSITION_NOT_SET = auto()
    PLAYERS_POSITION_NOT_UNIQUE = auto()
    PLAYER_POSITION_TOO_HIGH = auto()
    NO_WEREWOLF_IN_GAME_COMPOSITION = auto()
    NO_VILLAGER_IN_GAME_COMPOSITION = auto()
    TOO_MUCH_PLAYERS_WITH_ROLE = auto()
    ADDITIONAL_CARDS_NOT_ALLOWED = auto()
    NEED_ADDITIONAL_CARDS_FOR_THIEF = auto()
    THIEF_ADDITIONAL_CARDS_COUNT_NOT_RESPECTED = auto()
    FORBIDDEN_ADDITIONAL_CARD_ROLE_FOR_THIEF = auto()
    BAD_GROUPS = auto()
    BAD_HOUSE_CARDS = auto()

    # The match
    NOT_YOURS_TO_MAKE = auto()
    TOO_MANY_HANDOVERS = auto()
    DECK_DOES_NOT_FIT = auto()
    NO_MORE_PLAY_ALLOWED = auto()
    CANT_BE_RESET = auto()
    CANT_BE_CANCELED = auto()
    NOTHING_TO_UNDO = auto()
    CANT_BE_REVIEWED = auto()

    # Any play
    BAD_PLAY_SOURCE = auto()
    BAD_PLAY_ACTION = auto()
    BAD_PLAY_ACTION_FOR_SIDE_CHOICE = auto()
    BAD_PLAY_ACTION_FOR_CHOSEN_CARD = auto()
    CHOSEN_CARD_NOT_FOUND = auto()

    # Targets
    TARGETS_REQUIRED = auto()
    TARGETS_CANT_BE_EMPTY = auto()
    BAD_TARGETS_LENGTH = auto()
    BAD_TARGET_STRUCTURE = auto()
    NOT_TARGETABLE = auto()
    NON_UNIQUE_TARGETS = auto()

    # Votes
    VOTES_REQUIRED = auto()
    VOTES_CANT_BE_EMPTY = auto()
    BAD_VOTE_STRUCTURE = auto()
    SAME_VOTE_SOURCE_AND_TARGET = auto()
    CANT_VOTE = auto()
    CANT_BE_VOTE_TARGET = auto()
    CANT_VOTE_MULTIPLE_TIMES = auto()
    TIE_IN_VOTES = auto()
    CANT_BE_CHOSEN_AS_TIEBREAKER = auto()
