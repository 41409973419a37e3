"""A role's card: its name under a moon or a sun, in the colours of its kind."""

from typing import Final

from parlour.games.werewolves.rules.declarations import Role
from parlour.games.werewolves.rules.names import RoleKind

# The sky, and the light in it.
_COLOURS: Final[dict[RoleKind, tuple[str, str]]] = {
    "werewolf": ("#3b1220", "#f2b8b0"),
    "villager": ("#14324a", "#f6d98a"),
    "ambiguous": ("#173a33", "#bfe6c8"),
    "lonely": ("#2e1f4d", "#d9c8f7"),
}


def card_svg(role: Role) -> str:
    sky, light = _COLOURS[role.kind]
    title = role.name.replace("-", " ").capitalize()
    if role.side == "werewolves":
        emblem = f'<circle cx="138" cy="78" r="36" fill="{sky}"/>'  # bites the disc into a crescent
    else:
        emblem = (
            f'<circle cx="120" cy="90" r="53" fill="none" stroke="{light}" stroke-width="10"'
            ' pathLength="64" stroke-dasharray="1 3"/>'
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="240" viewBox="0 0 240 240" role="img">'
        f"<title>{title}</title>"
        f'<rect width="240" height="240" rx="18" fill="{sky}"/>'
        f'<rect x="9" y="9" width="222" height="222" rx="11" fill="none" stroke="{light}" stroke-width="2"/>'
        f'<circle cx="120" cy="90" r="40" fill="{light}"/>{emblem}'
        f'<text x="120" y="194" fill="{light}" font-family="Georgia, serif" font-size="19" text-anchor="middle">'
        f"{title}</text></svg>"
    )
