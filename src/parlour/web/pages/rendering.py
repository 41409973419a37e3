"""A folder of pages: its routes, `templates/`, `static/` and `locale/`."""

import asyncio
from collections.abc import Callable, MutableMapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache, partial
from gettext import NullTranslations
from pathlib import Path
from typing import Any, Final

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from parlour.web.http.api import Handler
from parlour.web.http.replies import Response
from parlour.web.http.security import SECURITY_HEADERS
from parlour.web.pages.fragments import Fragments
from parlour.web.pages.language import LANGUAGES, language_of, load_translations

SHARED: Final = Path(__file__).parent

_HEADERS: Final = {**SECURITY_HEADERS, "Cache-Control": "no-store"}
_COMPILER: Final = ThreadPoolExecutor(1, "parlour-templates")


@dataclass(kw_only=True)
class Pages:
    """Templates see the shared ones (layout.html, icons.html) and are translated with `_()`, `ngettext()` and
    `{% trans %}`. All that they print is escaped. `static/` is served under `/static/<name>/`.
    """

    name: str
    folder: Path
    base: "Pages | None" = None
    """Pages whose templates, translations, helpers and static files these build on."""
    helpers: dict[str, Any] = field(default_factory=dict)
    """Globals for its templates."""
    routes: list[tuple[str, str, Handler]] = field(default_factory=list)
    _environments: dict[str, Environment] = field(default_factory=dict)
    _compiling: dict[str, Future[None]] = field(default_factory=dict)

    @property
    def prefix(self) -> str:
        return f"/play/{self.name}"

    def route(self, path: str, method: str = "GET") -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.routes.append((method, self.prefix + path, handler))
            return handler

        return add

    async def compile_for(self, request: Request) -> None:
        """In a thread, once for each language: on the event loop it would stop every game for a second or so."""
        language = language_of(request)
        if (compiling := self._compiling.get(language)) is None:
            compiling = self._compiling[language] = _COMPILER.submit(self._compile, language)
        if not compiling.done():
            await asyncio.shield(asyncio.wrap_future(compiling))

    def render(self, request: Request, template: str, /, *, status: int = 200, **context: object) -> Response:
        """A whole page, or a fragment for a script to put into one."""
        return HTMLResponse(self.markup(request, template, **context), status, _HEADERS)

    def markup(self, request: Request, template: str, /, **context: object) -> Markup:
        environment = self._environment(language_of(request))
        theme = request.cookies.get("theme")
        return Markup(environment.get_template(template).render(context, theme=theme if theme in _THEMES else None))

    def plain_text(self, template: str, /, **context: object) -> str:
        """In English, for something that is no page."""
        return Markup(self._environment("en").get_template(template).render(context)).striptags()

    def markup_in(self, template: str, language: str) -> Markup:
        """A part for other pages to include."""
        return Markup(self._environment(language).get_template(template).render())

    def _compile(self, language: str) -> None:
        environment = self._environment(language)
        for name in environment.list_templates(extensions=["html"]):
            environment.get_template(name)

    def _environment(self, language: str) -> Environment:
        if language not in self._environments:
            own = (self, self.base) if self.base else (self,)
            folders = (*(pages.folder for pages in own), SHARED)
            templates = [folder / "templates" for folder in folders]
            environment = new_environment(templates, language, load_translations(language, folders))
            environment.auto_reload = False
            fragments = Fragments()
            environment.globals |= {"once": fragments.once, "each": fragments.each}
            for pages in reversed(own):
                environment.globals |= pages.helpers
            self._environments[language] = environment
        return self._environments[language]


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's chain of two dictionaries is walked at every import and include, and that is slow."""
        return super().make_globals(d) if d else self.globals


def new_environment(templates: Sequence[Path], language: str, translations: NullTranslations) -> Environment:
    environment = _Environment(
        loader=FileSystemLoader(templates),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(translations, newstyle=True)  # type: ignore[attr-defined]
    environment.globals["_"] = _sentence_writer(translations)
    environment.globals |= {"language": language, "languages": LANGUAGES}
    environment.filters |= {"listed": partial(_listed, language), "frozen": tuple}
    return environment


_THEMES: Final = ("light", "dark")


def _sentence_writer(translations: NullTranslations) -> Callable[..., Markup]:
    """As Jinja's own `_`, which takes several times as long."""
    look_up = lru_cache(maxsize=4096)(lambda sentence: Markup(translations.gettext(sentence)))
    without_blanks = lru_cache(maxsize=4096)(lambda sentence: look_up(sentence) % {})
    return lambda sentence, /, **blanks: look_up(sentence) % blanks if blanks else without_blanks(sentence)


def _listed(language: str, items: list[str]) -> Markup:
    """`["Ana", "Ben", "Cleo"] | listed` is "Ana, Ben and Cleo"."""
    return _in_a_list(language, *map(Markup.escape, items))


@lru_cache(maxsize=4096)
def _in_a_list(language: str, *items: Markup) -> Markup:
    from babel.lists import format_list

    return Markup(format_list(items, locale={"en": "en_GB"}.get(language, language)))
