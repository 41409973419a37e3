"""What every game's routes and pages share. Nothing here names a game."""

from parlour.web.api import Api
from parlour.web.call import Call
from parlour.web.hosted import HostedGame
from parlour.web.pages import Pages
from parlour.web.replies import Problem, Response, empty_reply, json_reply

__all__ = ["Api", "Call", "HostedGame", "Pages", "Problem", "Response", "empty_reply", "json_reply"]
