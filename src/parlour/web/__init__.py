"""What every game's routes and pages share. Nothing here names a game."""

from parlour.web.hosted import HostedGame
from parlour.web.http.api import Api
from parlour.web.http.call import Call
from parlour.web.http.replies import Problem, Response, empty_reply, json_reply
from parlour.web.pages.rendering import Pages

__all__ = ["Api", "Call", "HostedGame", "Pages", "Problem", "Response", "empty_reply", "json_reply"]
