"""What one observer may know, written from the rules page. It reads the rulebook's state, and never the narrator."""

from parlour.games.werewolves.rules.roles.little_girl import Glimpse

IN_THE_OPEN = ("elect-sheriff", "vote", "settle-votes", "delegate", "shoot", "ban-voting", "leave")
INTERLUDES = ("ready", "debate", "last-words")
FURTHER_ROLES = ("actor", "prejudiced-manipulator", "devoted-servant")


class Oracle:
    """For a seat, or for the table screen if that is None. Each method gives the facts that he has just learned."""

    def __init__(self, seat):
        self.seat = seat
        self._standing = {}

    def at_the_deal(self, village):
        players = village.players
        if not village.options.repartition.is_hidden:
            yield sorted([player.role for player in players] + [card.role for card in village.cards])
        else:  # the night has calls for these three only if one of them is in the deck
            yield any(one.role in FURTHER_ROLES for one in (*players, *village.cards))
        yield [player.group for player in players]
        if self.seat is not None:
            me = players[self.seat]
            yield me.role
            yield [player.seat for player in players if player.is_wolf and me.is_wolf]
            if me.role in ("two-sisters", "three-brothers"):
                yield [player.seat for player in players if player.role == me.role]

    def of_a_choice(self, village, seat, choice):
        """He knows his own, and sees where those who are awake with him point."""
        if seat == self.seat:
            yield choice
        elif choice.action != "peek" and (village.due.action in IN_THE_OPEN or self.seat in village.actors()):
            yield seat, [target.seat for target in choice.targets or ()]

    def of_a_play(self, before, after, history, has_master):
        record = history[-1]
        is_dawn = before.phase == "night" and (after.phase, after.turn) != ("night", before.turn)
        if record.action in IN_THE_OPEN:
            yield record.action, record.ballots, record.targets, record.vote_result
            yield [(seat, after.players[seat].death.of == "charm") for seat in record.deaths]
        elif self.seat in record.actors:
            yield from self._of_his_own_play(before, record, has_master)
        if record.action == "steal-role":
            yield [(seat, after.players[seat].death.of == "charm") for seat in record.deaths]
        if "another-vote" in record.extras and self._role(before) == "stuttering-judge":
            yield "his sign was seen"
        if is_dawn:
            yield from _at_dawn(after, [one for one in history if (one.turn, one.phase) == (before.turn, "night")])
        if is_dawn or record.action in (*IN_THE_OPEN, "steal-role"):
            if self.seat is not None:
                yield after.players[self.seat].side
            if after.options.roles.wild_child.is_transformation_revealed:
                yield _wild_wolves(after) > _wild_wolves(before)

    def of_a_glimpse(self, events):
        """Chance picks the three names, so they alone are taken from what is told."""
        for event in events:
            if isinstance(event.fact, Glimpse) and self._standing.get("role") == "little-girl":
                yield event.fact.seats

    def of_the_scene(self, state):
        village = state.village
        if state.status != "playing":
            yield object()  # every card is turned over
            return
        scene = {
            "time": (village.turn, village.phase),
            "circle": [_in_plain_sight(village, player) for player in village.players],
            "open play": village.due if village.due.action in IN_THE_OPEN else None,
            "interlude": due if (due := state.table.open_step.due) and due.action in INTERLUDES else None,
            "every card": self._is_an_onlooker(village) and [(one.role, one.side) for one in village.players],
            "role": self._role(village),
            "powerless": self.seat is not None and village.players[self.seat].has("powerless"),
            "awake": self._on_waking(village, state.table.open_step),
        }
        yield from ((name, fact) for name, fact in scene.items() if fact != self._standing.get(name))
        self._standing = scene

    def _is_an_onlooker(self, village):
        is_busy = self.seat in village.dying or any(due.owed_by == self.seat for due in village.owed)
        is_out = self.seat is not None and not village.is_alive(self.seat) and not is_busy
        return is_out and village.options.phones.do_the_dead_see_all_cards

    def _role(self, village):
        return None if self.seat is None else village.players[self.seat].role

    def _of_his_own_play(self, before, record, has_master):
        if has_master:  # who may have made it for him
            hides_infection = self._role(before) != "vile-father-of-wolves" and record.action == "eat"
            yield [one.seat if hides_infection else one for one in record.targets], record.side, record.card
        if record.action == "look":
            seen = before.players[record.targets[0].seat]
            yield seen.side, before.options.roles.seer.can_see_roles and seen.role
        if record.action == "sniff":
            yield any(before.players[target.seat].is_wolf for target in record.targets)

    def _on_waking(self, village, open_step):
        due = village.due
        if self.seat is None or not open_step.is_awaited or due.action in IN_THE_OPEN:
            return None
        if self.seat not in village.actors():
            me = village.players[self.seat]
            return (
                due.source == "werewolves"
                and me.is_alive
                and me.wields("little-girl")
                and self.seat not in open_step.asides
            ) or None
        bitten = [
            one.seat
            for one in village.players_with_attribute("eaten")
            if one.attribute("eaten").source != "white-werewolf"
        ]
        options = village.options.roles
        shown = {
            "thief": [card for card in village.cards if card.recipient == "thief"],
            "actor": [card for card in village.cards if card.recipient == "actor"],
            "witch": options.witch.does_know_werewolves_targets and bitten,
            "lovers": options.cupid.lovers.do_reveal_role_to_each_other
            and [one.role for one in village.members("lovers")],
            "white-werewolf": [player.seat for player in village.members("werewolves")],
            "big-bad-wolf": [player.seat for player in village.members("villagers") if player.seat not in bitten],
        }
        return due, village.actors(), shown.get(due.source)


def _in_plain_sight(village, player):
    is_shown = player.is_face_up or (player.is_revealed and village.options.roles.are_revealed_on_death)
    is_marked = village.phase == "day" and player.has("raven-marked")
    return player.is_alive, is_shown and player.role, player.has("sheriff"), player.has("cant-vote"), is_marked


def _at_dawn(village, night):
    options = village.options.roles
    yield "growl", bool(village.players_with_attribute("growls"))
    for record in night:
        if record.action == "look" and options.seer.is_talkative:
            seen = record.players[record.targets[0].seat]
            yield seen.role if options.seer.can_see_roles else seen.side
        if record.action == "choose-side" and options.dog_wolf.is_chosen_side_revealed:
            yield record.side
        if record.source == "thief" and record.card and options.thief.is_chosen_card_revealed:
            yield record.card[1].role
        if record.source == "pied-piper" and record.targets and options.pied_piper.are_charmed_people_revealed:
            yield record.targets


def _wild_wolves(village):
    return sum(player.is_wolf for player in village.members("wild-child"))
