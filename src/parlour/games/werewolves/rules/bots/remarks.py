"""What a bot says before a vote. A villager tells what it knows; a wolf blames others, and now and then lies."""

from collections.abc import Sequence
from random import Random
from typing import Final

from parlour.core import phrase
from parlour.games.werewolves.rules.bots.bot import Bot
from parlour.games.werewolves.rules.model.clues import CLEARED, UNMASKED
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Remarked
from parlour.games.werewolves.rules.order import CARDS, ROLES
from parlour.games.werewolves.rules.table.views import SeatView

_BLUFFS: Final = 0.15


def remark(view: SeatView, random: Random) -> Remarked | None:
    bot, me = Bot(view, random), view.mind.seat
    others = [seat for seat in bot.living if seat != me and seat not in view.mind.lovers]
    if not others:
        return None
    enemy = bot.highest(others, bot.enmities())
    said = _bluff(bot, enemy) if view.mind.side == "werewolves" else _testimony(bot, others)
    accusers = [one.seat for one in view.public.remarks if (one.remark, one.target) == ("unmasks", me)]
    if accuser := [seat for seat in accusers if seat in others]:
        return said or Remarked(me, "denies", accuser[-1])
    return said or _blame(bot, enemy)


def in_words(said: Remarked, names: Sequence[str]) -> str:
    name, claim = names[said.target], ROLES[said.role].claim if said.role else ""
    match said.remark:
        case "unmasks":
            return phrase("{claim}, and I know that {name} is a wolf.", claim=claim, name=name)
        case "vouches":
            return phrase("{claim}, and I know that {name} is no wolf.", claim=claim, name=name)
        case "blames":
            return phrase("{name} voted against {other}, who was no wolf.", name=name, other=names[said.seats[0]])
        case "denies":
            return phrase("I am no wolf. {name} is lying.", name=name)
    doubts = (
        phrase("I don't trust {name}.", name=name),
        phrase("I have my eye on {name}.", name=name),
        phrase("I think that it's {name}.", name=name),
    )
    return doubts[(said.seat + said.target) % len(doubts)]


def _testimony(bot: Bot, others: list[Seat]) -> Remarked | None:
    """A claim draws the pack, so it is made only to catch a wolf or to save someone who is under attack."""
    me, role = bot.mind.seat, bot.mind.role
    if not ROLES[role].claim:
        return None
    clues = bot.clues()
    wolves = [seats[0] for seats, has_wolf in clues if has_wolf and len(seats) == 1 and seats[0] in others]
    if wolves:
        return Remarked(me, "unmasks", wolves[-1], role)
    cleared = {seat for seats, has_wolf in clues if not has_wolf for seat in seats}.intersection(others)
    attacked = [one.target for one in bot.public.remarks if one.remark != "vouches" and one.target in cleared]
    worst = [seat for seat in attacked if attacked.count(seat) > 1]
    return Remarked(me, "vouches", worst[0], role) if worst else None


def _bluff(bot: Bot, enemy: Seat) -> Remarked | None:
    """It keeps to a role that it has claimed, and never accuses someone whose card is seen."""
    me = bot.mind.seat
    claimed = [one.role for one in bot.public.remarks if one.seat == me and one.role]
    roles = claimed or [role.name for role in CARDS if role.claim and bot.may_be_alive(role.name)]
    if not roles or bot.public.players[enemy].role or enemy in bot.mind.pack or bot.random.random() > _BLUFFS:
        return None
    return Remarked(me, "unmasks", enemy, bot.random.choice(roles))


def _blame(bot: Bot, enemy: Seat) -> Remarked:
    """With a reason that everyone can check, if there is one that nobody has given today."""
    seen = bot.by_cards()
    ballots = [ballot for vote in bot.public.past_votes for ballot in vote]
    wronged = [accused for voter, accused in ballots if voter == enemy and seen[accused] == CLEARED]
    is_known = any((one.remark, one.target) == ("blames", enemy) for one in bot.public.remarks)
    if wronged and seen[enemy] < UNMASKED and not is_known:
        return Remarked(bot.mind.seat, "blames", enemy, seats=(wronged[-1],))
    return Remarked(bot.mind.seat, "suspects", enemy)
