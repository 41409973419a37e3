"""A kit game, as a table sees it."""

import inspect
import re
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, Final, get_type_hints

import msgspec

from parlour.core.prompts import Channel, Outcome, Picks
from parlour.core.table_game import Question, Sitter, TableGame, Timing
from parlour.core.unknown_fields import unknown_fields
from parlour.kit.game import BadOptions, Game
from parlour.kit.session import Answer, Deal, Session, SessionRules, channels_of

MOST_SEATS: Final = 100


class KitTableGame(TableGame[Session[Any]]):
    rules: SessionRules

    def __init__(self, game: Game[Any], *, has_cues: bool = True) -> None:
        """Raises `TypeError` for a game that declares something wrongly. Only live pages need cues."""
        _check_declarations(game)
        self.game = game
        self.rules = SessionRules(game, has_cues=has_cues)
        self.description = inspect.cleandoc(type(game).__doc__ or "")
        self.title = game.title or game.name.replace("-", " ").capitalize()
        self.min_seats, self.max_seats = game.min_seats, game.max_seats
        self.options_type = game.options_type
        self.view_type = get_type_hints(game.view, include_extras=True).get("return", Any)
        self.template, self.stylesheet = _file_named_by(game, "template"), _file_named_by(game, "stylesheet")

    def deal(self, sitters: Sequence[Sitter], options: Any) -> Deal:
        return Deal(tuple(sitters), options)

    def shown(self, state: Session[Any], place: int | None) -> Any:
        return self.game.view(state.own, state.seat_at(place))

    def told(self, state: Session[Any], fact: Any) -> object:
        return fact

    def question(self, state: Session[Any], place: int) -> Question | None:
        prompt = self.rules.prompt(state, place)
        return Question(str(state.asked[place].count), prompt) if prompt else None

    def answer(self, state: Session[Any], place: int, picks: Picks) -> Answer:
        return Answer(picks)

    def bot_picks(self, state: Session[Any], place: int, random: Random) -> Picks:
        prompt = self.rules.prompt(state, place)
        assert prompt is not None, "a bot answers only when it is asked"
        return self.game.bot(self.shown(state, place), prompt, random)

    def outcome(self, state: Session[Any]) -> Outcome | None:
        return self.rules.outcome(state)

    def is_canceled(self, state: Session[Any]) -> bool:
        return state.is_canceled

    def channels(self, state: Session[Any], place: int | None) -> Sequence[Channel]:
        return channels_of(self.game, state, state.seat_at(place))

    def timing(self, state: Session[Any]) -> Timing:
        return Timing(state.step, state.timer.ends_at if state.timer else None, state.paused_at)


def table_game_of(game: Game[Any] | type[Game[Any]] | TableGame[Any], *, has_cues: bool = True) -> TableGame[Any]:
    if isinstance(game, TableGame):
        return game
    return KitTableGame(game() if isinstance(game, type) else game, has_cues=has_cues)


def options_for(game: TableGame[Any], given: object) -> object:
    """From the game's own type, from JSON data, or from None. Raises `BadOptions`."""
    try:
        raw = msgspec.json.encode({} if given is None else given)
        options = msgspec.json.decode(raw, type=game.options_type)
    except (msgspec.ValidationError, TypeError) as error:
        raise BadOptions(str(error)) from None
    if unknown := unknown_fields(raw, game.options_type):
        raise BadOptions(f"{game.name} has no option called {', '.join(unknown)}")
    return options


def _file_named_by(game: Game[Any], attribute: str) -> Path | None:
    """It lies beside the class that names it, which may be one that the game inherits from."""
    if not (name := getattr(game, attribute)):
        return None
    owner = next((kind for kind in type(game).__mro__ if vars(kind).get(attribute)), type(game))
    file: Path = Path(inspect.getfile(owner)).parent / name
    if not file.is_file():
        raise TypeError(f"{owner.__name__}.{attribute} must name a file beside its module, but there is no {file}")
    return file


def _check_declarations(game: Game[Any]) -> None:
    kind = type(game).__name__
    if missing := [name for name in ("name", "min_seats", "max_seats", "state_type") if not hasattr(game, name)]:
        raise TypeError(f"{kind} must set {', '.join(missing)}")
    if not re.fullmatch("[a-z][a-z0-9-]{0,39}", game.name):
        raise TypeError(f"{kind}.name must be up to 40 lower-case letters, digits and dashes, and begin with a letter")
    if not 1 <= game.min_seats <= game.max_seats <= MOST_SEATS:
        raise TypeError(f"{kind} must have 1 <= min_seats <= max_seats <= {MOST_SEATS}")
    try:
        msgspec.msgpack.Decoder(game.state_type)
        msgspec.json.schema(game.state_type, schema_hook=_refuse_class)  # a decoder objects only when it meets one
    except (TypeError, NameError) as error:
        raise TypeError(f"{kind}.state_type can't be stored: {error}") from None
    try:
        msgspec.convert({}, game.options_type)
        msgspec.json.schema(game.options_type)
    except (msgspec.ValidationError, TypeError, NameError) as error:
        raise TypeError(f"{kind}.options_type must be a Struct whose fields all have defaults: {error}") from None


def _refuse_class(unknown: type) -> dict[str, Any]:
    raise TypeError(f"{unknown.__name__} is not a Struct, a dataclass or plain data")
