"""Why the rules say no."""

from enum import Enum, auto


class Reason(Enum):
    # The deal
    PLAYERS_NAME_NOT_UNIQUE = auto()
    ALL_PLAYERS_POSITION_NOT_SET = auto()
    PLAYERS_POSITION_NOT_UNIQUE = auto()
    PLAYER_POSITION_TOO_HIGH = auto()
    NO_WEREWOLF_IN_GAME_COMPOSITION = auto()
    NO_VILLAGER_IN_GAME_COMPOSITION = auto()
    SISTERS_MUST_BE_TWO = auto()
    BROTHERS_MUST_BE_THREE = auto()
    TOO_MUCH_PLAYERS_WITH_ROLE = auto()
    ADDITIONAL_CARDS_NOT_ALLOWED = auto()
    NEED_ADDITIONAL_CARDS_FOR_THIEF = auto()
    THIEF_ADDITIONAL_CARDS_COUNT_NOT_RESPECTED = auto()
    FORBIDDEN_ADDITIONAL_CARD_ROLE_FOR_THIEF = auto()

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
    BAD_PLAY_ACTION_FOR_JUDGE_REQUEST = auto()
    BAD_PLAY_ACTION_FOR_CHOSEN_CARD = auto()

    # Targets
    TARGETS_REQUIRED = auto()
    TARGETS_CANT_BE_EMPTY = auto()
    BAD_TARGETS_LENGTH = auto()
    BAD_TARGET_STRUCTURE = auto()
    BAD_PLAY_ACTION_FOR_INFECTION = auto()
    BAD_PLAY_ACTION_FOR_POTION = auto()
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

    # The wolves
    CANT_EAT_EACH_OTHER = auto()
    TARGET_ALREADY_EATEN = auto()
    MUST_EAT_WEREWOLF = auto()
    CANT_EAT_HIMSELF = auto()
    TARGET_MUST_BE_EATEN_BY_WEREWOLVES = auto()
    ABSENT_VILE_FATHER_OF_WOLVES = auto()
    ONLY_ONE_INFECTION = auto()

    # The other roles
    CANT_LOOK_AT_HERSELF = auto()
    BAD_LIFE_POTION_USE = auto()
    ONLY_ONE_LIFE_POTION = auto()
    ONLY_ONE_DEATH_POTION = auto()
    CANT_PROTECT_TWICE = auto()
    WILD_CHILD_CANT_CHOOSE_HIMSELF = auto()
    DOG_WOLF_MUST_CHOOSE_SIDE = auto()
    CANT_CHARM_HIMSELF = auto()
    ALREADY_CHARMED = auto()
    CANT_VOTE_ALREADY = auto()
    STUTTERING_JUDGE_ABSENT = auto()
    STUTTERING_JUDGE_POWERLESS = auto()
    STUTTERING_JUDGE_DIDNT_CHOOSE_SIGN_YET = auto()
    VOTE_REQUESTS_EXCEEDED = auto()
    CHOSEN_CARD_NOT_FOUND = auto()
    THIEF_MUST_STEAL = auto()
