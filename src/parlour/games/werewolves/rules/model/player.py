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


class Death(Blow, frozen=True):
    """The blow that landed, and when."""

    turn: int
    phase: Phase


class Player(Struct, frozen=True, array_like=True, cache_hash=True):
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

    @property
    def is_alive(self) -> bool:
        return self.death is None

    @property
    def is_revealed(self) -> bool:
        return self.is_face_up or self.death is not None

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
