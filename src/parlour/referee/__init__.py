"""Runs matches of any game: the order of moves, their storage, clocks and live feeds."""

from parlour.referee.clocks import current_time
from parlour.referee.match import Match, Rules
from parlour.referee.referee import Referee
from parlour.referee.transaction import Played, Reaction, Transaction
from parlour.referee.writes import ReplyKey, StoredReply

__all__ = ["Match", "Played", "Reaction", "Referee", "ReplyKey", "Rules", "StoredReply", "Transaction", "current_time"]
