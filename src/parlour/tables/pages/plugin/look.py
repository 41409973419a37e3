"""What a game brings to its pages: its words, in each language, and perhaps a template for its view."""

import inspect
import json
import logging
import re
from collections.abc import Collection, Mapping
from gettext import NullTranslations
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from markupsafe import Markup

from parlour.core.prompts import Prompt, checked_picks
from parlour.kit.at_table import KitTableGame
from parlour.tables.shapes import OpenPrompt, ScreenState, SeatState
from parlour.web.pages.language import LANGUAGES, load_translations
from parlour.web.pages.rendering import new_environment

logger = logging.getLogger(__name__)


class Words(NamedTuple):
    """A game's texts for a reader. A player's name is never changed, even if it is a word of the game."""

    translations: NullTranslations
    names: Collection[str]

    def text(self, text: object) -> str:
        text = str(text)
        return text if not text or text in self.names else self.translations.gettext(text)

    def label(self, key: object) -> str:
        """`myDice`, `my_dice` and `my-dice` are all "My dice". Either spelling may be translated."""
        key = str(key)
        if key in self.names or self.text(key) != key or not re.fullmatch(r"[a-z][\w-]*", key):
            return self.text(key)
        return self.text(re.sub(r"[_-]+|(?<=[a-z\d])(?=[A-Z])", " ", key).capitalize())


class Drawing(NamedTuple):
    html: Markup | None
    """None if the game has no template, or it failed."""
    data: Any = None
    """Then this is the view, as JSON data."""
    has_answers: bool = False
    has_failed: bool = False


class Look:
    def __init__(self, game: KitTableGame) -> None:
        self._game = game
        self._translations = {language: _translations_of(game, language) for language in LANGUAGES}
        templates = [game.template.parent] if game.template else []
        self._environments = {
            language: new_environment(templates, language, found) for language, found in self._translations.items()
        }
        self.blurb = " ".join(inspect.cleandoc(type(game.game).__doc__ or "").split("\n\n")[0].split())
        """The first paragraph of the class's docstring."""

    def words(self, language: str, names: Collection[str] = ()) -> Words:
        return Words(self._translations[language], names)

    def draw(self, language: str, table: ScreenState, ms_left: int | None) -> Drawing:
        view, file = None if table.view is msgspec.UNSET else table.view, self._game.template
        if file:
            prompt = table.prompt or None if isinstance(table, SeatState) else None
            me = next((one.name for one in table.players if isinstance(table, SeatState) and one.id == table.me), None)
            answer = _Answer(prompt)
            context = {"view": view, "me": me, "players": table.players, "prompt": prompt, "answer": answer}
            try:
                template = self._environments[language].get_template(file.name)
                html = template.render(
                    context, is_over=table.status == "over", is_paused=bool(table.paused_at), ms_left=ms_left
                )
                return Drawing(Markup(html), has_answers=answer.is_used)
            except Exception:
                logger.exception("The template of %s failed", self._game.name)
        return Drawing(None, msgspec.json.decode(msgspec.json.encode(view)), has_failed=file is not None)


class _Answer:
    """`<button {{ answer(call="Liar!") }}>`: the attributes that make a button send these picks."""

    def __init__(self, prompt: OpenPrompt | None) -> None:
        self._prompt = prompt
        self.is_used = False

    def __call__(self, picks: Mapping[str, Any] | None = None, /, **named: Any) -> Markup:
        if self._prompt is None:
            raise ValueError("answer() needs a prompt: put it inside {% if prompt %}")
        given = {name: [one] if isinstance(one, str) else one for name, one in {**(picks or {}), **named}.items()}
        checked = checked_picks(Prompt(self._prompt.kind, self._prompt.choices), given)
        self.is_used = True
        return Markup('data-prompt="{}" data-picks="{}"').format(self._prompt.id, json.dumps(checked))


def _translations_of(game: KitTableGame, language: str) -> NullTranslations:
    try:
        return load_translations(language, [Path(inspect.getfile(type(game.game))).parent])
    except Exception:
        logger.exception("The translations of %s in locale/%s can't be read", game.name, language)
        return NullTranslations()
