"""Sentences that pages show in their reader's language."""

from collections.abc import Callable, Mapping


class Phrase(str):
    """An English sentence that remembers its template and its values, so that it can be said again in French."""

    template: str
    values: Mapping[str, object]


def phrase(template: str, /, **values: object) -> Phrase:
    """Use it in place of an f-string. A value that is a phrase is translated too.

    >>> phrase("{name} has already voted.", name="Ana")
    'Ana has already voted.'
    """
    made = Phrase(template.format_map(values))
    made.template, made.values = template, values
    return made


def translated(text: str, gettext: Callable[[str], str]) -> str:
    if not isinstance(text, Phrase):
        return gettext(text)
    values = {name: translated(one, gettext) if isinstance(one, Phrase) else one for name, one in text.values.items()}
    return gettext(text.template).format_map(values)
