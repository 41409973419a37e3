"""A player, and what can become of him."""

from msgspec import Struct

from parlour.games.werewolves.rules.model.names import AttributeName, CauseOfDeath, Phase, RoleName, Seat, Side, Source


class Attribute(Struct, frozen=True, array_like=True):
    """Something that a player carries: a badge, a mark, a spell."""

    name: AttributeName
    source: Source
    phases_left: int | None = None
    """None if it lasts for good."""
    from_turn: int | None = None
    """Until this turn it neither counts nor ages."""

    def is_active(self, turn: int) -> bool:
        return self.from_turn is None or self.from_turn <= turn


class Blow(Struct, frozen=True):
    """An attempt on a life."""

    by: Source
    of: CauseOfDeath


LEAVING = Blow("all", "leave")
BY_THE_MASTER = Blow("all", "kill")


class Death(Blow, frozen=True, omit_defaults=True):
    """The blow that landed, and when."""

    turn: int
    phase: Phase
    is_pending: bool = False
    """Whether his card's reveal, and all that follows from his death, are still waiting for a play."""


class Player(Struct, frozen=True, array_like=True, omit_defaults=True, cache_hash=True):
    """Stored by position, which is far smaller: every play stores each player many times. New fields go last."""

    seat: Seat
    name: str
    role: RoleName
    side: Side
    original_role: RoleName
    original_side: Side
    attributes: tuple[Attribute, ...] = ()
    """Oldest first."""
    has_had_attributes: bool = False
    is_face_up: bool = False
    """Whether the village saw his card while he lived."""
    death: Death | None = None
    spent: tuple[str, ...] = ()
    """What he has used up of his role, once for each use. Like the next two, it starts afresh with another card."""
    remembers: int | None = None
    """One number that his role keeps from night to night, such as a seat."""
    role_since: int = 1
    """The turn of his first night with this role."""
    group: str | None = None
    house_card: int | None = None
    """The index of a card of the game master's own. To the rules he is then a plain card of its side."""
    original_house_card: int | None = None

    @property
    def has_counted(self) -> bool:
        """Whether he is dead, and what follows from that has been done."""
        return self.death is not None and not self.death.is_pending

    @property
    def is_alive(self) -> bool:
        return self.death is None

    @property
    def is_revealed(self) -> bool:
        return self.is_face_up or (self.death is not None and not self.death.is_pending)

    @property
    def is_wolf(self) -> bool:
        """Whether he is on the werewolves' side now, whatever his card."""
        return self.side == "werewolves"

    def attribute(self, name: AttributeName) -> Attribute | None:
        for attribute in self.attributes:
            if attribute.name == name:
                return attribute
        return None

    def has(self, name: AttributeName) -> bool:
        return bool(self.attributes) and self.attribute(name) is not None

    def wields(self, role: RoleName) -> bool:
        """Whether he holds this role and has not lost its power."""
        return self.role == role and not self.has("powerless")
