"""A card says what its holder now is, under the house rules in force."""

import pytest

from parlour.games.werewolves.pages import pages
from tests.games.werewolves.narrator import Narrator, rules, words

ROLE_RULES = [rule for rule in pages.helpers["HOUSE_RULES"] if rule.topic in pages.helpers["ROLES"]]
FAMILIES = {"two-sisters": 2, "three-brothers": 3}


def card(master, seat):
    return words(master.page("reveal/cards").split("<template data-face-up>")[seat + 1].partition("</template>")[0])


def card_under(http, role, options):
    master = Narrator(http)
    thiefs = ["villager"] * options["roles"].get("thief", {}).get("additionalCardsCount", 2)
    spares = [{"role": spare, "for": role} for spare in {"thief": thiefs, "actor": ["seer"]}.get(role, [])]
    cards = {"additionalCards": spares} if spares else {}
    master.create(*[role] * FAMILIES.get(role, 1), "werewolf", "villager", "villager", options=options, **cards)
    return card(master, 0)


@pytest.mark.parametrize("rule", ROLE_RULES, ids=lambda rule: rule.path)
def test_each_value_of_a_roles_option_reads_differently_on_its_card(http, rule):
    def options(value):
        for key in reversed(rule.path.split(".")):
            value = {key: value}
        return value

    values = rule.choices[:3] or (True, False)
    assert len({card_under(http, rule.topic, options(value)) for value in values}) == len(values)


@pytest.mark.parametrize(
    ("lives", "said"), [(1, "One bite kills you."), (2, "survive one bite."), (4, "survive 3 bites.")]
)
def test_the_ancient_reads_how_many_bites_he_survives(http, lives, said):
    assert said in card_under(http, "ancient", rules(ancient={"livesCountAgainstWerewolves": lives}))


def test_a_card_shown_again_is_the_one_that_is_held_now(http):
    master = Narrator(http)
    spares = [{"role": role, "for": "thief"} for role in ("werewolf", "villager")]
    game = master.create("thief", "dog-wolf", "werewolf", "villager", "villager", additionalCards=spares)
    master.play("thief", "choose-card", card=game["additionalCards"][0]["_id"])
    master.play("dog-wolf", "choose-side", side="werewolves")
    assert card(master, 0).startswith("P0 Werewolf Eat a villager")
    assert card(master, 1).startswith("P1 Dog-wolf With the pack")
