"""The story of a game that has ended, for whoever is given its address."""

import hmac

from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.pages.console.moments import chapters, moments_of, times_of_death
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import MASTER, Entry, State
from parlour.referee import Match
from parlour.web import Call, Problem, Response


def story_path(match: Match[State]) -> str | None:
    """None while the game is playing."""
    if match.state.status == "playing":
        return None
    return f"{pages.prefix}/stories/{match.id}_{match.chance.token('story', digits=32)}"


@pages.route("/stories/{story}")
async def story(call: Call) -> Response:
    given = call.path["story"]
    match_id = given.partition("_")[0]
    match = await call.referee.find(WEREWOLVES, match_id) if match_id.isalnum() else None
    path = match and story_path(match)
    if not (match and path and hmac.compare_digest(path.encode(), f"{pages.prefix}/stories/{given}".encode())):
        raise Problem(404, "No story has this address: it is cut short, or the game is playing or gone.")
    village, entries = match.state.village, await call.referee.history(match, MASTER, Entry)
    moments = moments_of(village, [entry.record for entry in entries])
    return pages.render(
        call.request, "story.html", village=village, chapters=chapters(moments), times_of_death=times_of_death(moments)
    )
