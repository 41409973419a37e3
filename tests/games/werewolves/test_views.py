import pytest

from parlour.core import SPECTATOR, Chance
from parlour.core.table_game import Cancel
from parlour.games.werewolves.rules.dealing.deal import Deal, Entrant
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import MASTER, Entry
from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from tests.games.werewolves.table import house_rules, refused

CHANCE = Chance(b"seed")


def game(roles, *plays, **options):
    entrants = tuple(Entrant(f"P{seat}", role) for seat, role in enumerate(roles))
    step = WEREWOLVES.setup(Deal(entrants, (), house_rules({"sheriff": {"isEnabled": False}} | options)), 0, CHANCE)
    for now, play in enumerate(plays, 1):
        step = WEREWOLVES.apply(step.state, MASTER, play, now, CHANCE)
    return step


def public(step):
    return WEREWOLVES.view(step.state, SPECTATOR)


def eat(seat, **flags):
    return Play("werewolves", "eat", (Target(seat, **flags),))


def test_the_village_cannot_tell_two_nights_apart():
    one = game(["werewolf", "seer", "witch", "villager"], Play("seer", "look", (Target(0),)), eat(3))
    other = game(["villager", "witch", "seer", "werewolf"])
    assert public(one) == public(other)


def test_nor_an_infection_from_a_rescue():
    roles = ["vile-father-of-wolves", "witch", "villager", "villager"]
    infected = game(roles, eat(2, extras=("infect",)), Play("witch", "use-potion"))
    healed = game(roles, eat(3), Play("witch", "use-potion", (Target(3, extras=("heal",)),)))
    assert public(infected) == public(healed)


@pytest.mark.parametrize(("option", "shown"), [(True, "hunter"), (False, None)])
def test_the_dead_show_their_cards(option, shown):
    step = game(["werewolf", "hunter", "villager-villager", "villager"], eat(1), areRevealedOnDeath=option)
    assert [player.role for player in public(step).players] == [None, shown, "villager-villager", None]
    assert WEREWOLVES.view(step.state, MASTER).village.players[1].is_revealed


def test_all_cards_are_shown_at_the_end():
    roles = ["werewolf", "villager", "idiot", "scapegoat"]
    step = game(roles, eat(1), Play("all", "vote", ballots=(Ballot(2, 0),)))
    assert [player.role for player in public(step).players] == roles


def test_only_the_game_master_cancels_or_reads_the_history():
    step = game(["werewolf", "villager", "villager", "villager"], eat(1))
    [event] = (event for event in step.events if isinstance(event.fact, Entry))
    assert (event.reaches(MASTER), event.reaches(SPECTATOR)) == (True, False)
    with refused("NOT_YOURS_TO_MAKE"):
        WEREWOLVES.apply(step.state, SPECTATOR, Cancel(), 0, CHANCE)
