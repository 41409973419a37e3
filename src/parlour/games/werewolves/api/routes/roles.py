"""The roles: their table, their cards, and a deck for a table."""

from importlib.metadata import version
from random import SystemRandom

from parlour.core import phrase
from parlour.games.werewolves.api import callers
from parlour.games.werewolves.api.base import ADMIN, USER, api
from parlour.games.werewolves.api.wire import answers, shapes
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.queries import RolesQuery, SuggestionQuery
from parlour.games.werewolves.rules.dealing.deal import check_names
from parlour.games.werewolves.rules.dealing.deck import FIRST_ROLES, ROLES
from parlour.games.werewolves.rules.dealing.suggestion import suggest_roles
from parlour.games.werewolves.rules.model.declarations import Role
from parlour.web import Call, Response, json_reply

_SVG = "image/svg+xml"
_ABOUT = shapes.About("Parlour Werewolves", version("parlour"))


@api.route("GET", "/", answers={200: shapes.About})
async def about(call: Call) -> Response:
    """Read this API's name and version."""
    return json_reply(_ABOUT)


@api.route("GET", "/roles", query=RolesQuery, answers={200: list[shapes.RoleDescription]}, errors=(400,))
async def list_roles(call: Call) -> Response:
    """List the roles."""
    roles = ROLES if call.query(RolesQuery).all else FIRST_ROLES
    return json_reply([answers.role(role) for role in roles.values()])


@api.route("GET", "/img/roles/{role}.svg", answers={200: _SVG, 302: None}, errors=(404,))
async def card(call: Call) -> Response:
    """Get a role's card, by a redirect to its drawing."""
    return Response(status_code=302, headers={"Location": f"/static/werewolves/roles/{_role(call).name}.svg"})


@api.route("GET", "/img/roles/{role}.png", answers={200: _SVG, 302: None}, errors=(404,))
async def card_by_its_old_name(call: Call) -> Response:
    """Get a role's card, by a redirect to the same SVG."""
    return await card(call)


@api.route(
    "GET",
    "/games/repartition",
    auth=(USER, ADMIN),
    query=SuggestionQuery,
    answers={200: shapes.Suggestion},
    errors=(400, 401),
)
async def suggest(call: Call) -> Response:
    """Deal roles at random.

    The result is valid for a new game, once a thief in it has his additional cards.
    """
    await callers.user_or_admin(call)
    query = call.query(SuggestionQuery)
    names, wishes = query.names(call.request.query_params), query.wishes(call.request.query_params)
    check_names(names)
    roles = suggest_roles(len(names), wishes, SystemRandom())
    return json_reply(shapes.Suggestion(list(map(shapes.SuggestedPlayer, names, roles))))


def _role(call: Call) -> Role:
    for role in ROLES.values():
        if role.name == call.path["role"]:
            return role
    raise Denial("NOT_FOUND", phrase("No such role: {prefix}/roles lists them.", prefix=api.prefix))
