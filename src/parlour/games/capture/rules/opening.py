"""How a ground gets its teams and starts."""

from uuid import UUID

from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Instant, Refusal, Step, phrase
from parlour.games.capture.rules.facts import Fact, Started
from parlour.games.capture.rules.ground import Booking, Ground, HouseBot, Kind, Player, PlayerId, Status, Team
from parlour.games.capture.rules.moves import Config, Fixture, Join, Reason


def house_team(bot: HouseBot) -> Team:
    # A colon and a space keep it apart from every real team's id and name.
    return Team(f"house:{bot}", f"house {bot}", house=bot)


def require_players(team_name: str, players: tuple[PlayerId, ...]) -> None:
    if not players:
        raise Refusal(Reason.NO_PLAYERS, phrase("team {team_name} has no players", team_name=team_name))


def open_ground(kind: Kind, config: Config, now: Instant, chance: Chance) -> Step[Ground, Fact]:
    require_players(config.host.name, config.host.players)
    host = Team(config.host.id, config.host.name, roster=config.host.players)
    if guest := house_team(config.opponent) if config.opponent else config.guest:
        if guest.id == host.id:
            raise Refusal(Reason.OWN_COMPETITION, "a team can't challenge itself")
        teams = (replace(host, roster=()) if config.waits else host, guest)
        return _start_if_complete(Ground(kind, config.settings, Status.OPEN, teams), now, chance)
    ground = Ground(kind, config.settings, Status.OPEN, (host,))
    return _start(ground, now, chance) if kind is Kind.TRAINING else Step(ground)


def book_ground(fixture: Fixture, now: Instant, chance: Chance) -> Step[Ground, Fact]:
    """A tournament's match. It starts when both teams have joined; house bots are always there."""
    booking = Booking(fixture.tournament, fixture.team_size, fixture.check_in_millis, fixture.kick_off)
    ground = Ground(Kind.COMPETITION, fixture.settings, Status.OPEN, fixture.teams, booking=booking)
    return _start_if_complete(replace(ground, ends_at=now + fixture.check_in_millis), now, chance)


def join(ground: Ground, move: Join, now: Instant, chance: Chance) -> Step[Ground, Fact]:
    host, challenger = ground.teams[0], move.challenger
    require_players(challenger.name, challenger.players)
    if ground.status is not Status.OPEN:
        raise Refusal(
            Reason.NOT_OPEN, phrase("the {kind} is not open: it is {status}", kind=ground.kind, status=ground.status)
        )
    if ground.booking:
        return _check_in(ground, ground.booking, move, now, chance)
    if len(ground.teams) > 1:
        return _accept(ground, move, now, chance)
    if challenger.id == host.id:
        raise Refusal(Reason.OWN_COMPETITION, "a team can't join its own competition")
    require_players(host.name, move.host_players)
    teams = (replace(host, roster=move.host_players), Team(challenger.id, challenger.name, roster=challenger.players))
    return _start(replace(ground, teams=teams), now, chance)


def _accept(ground: Ground, move: Join, now: Instant, chance: Chance) -> Step[Ground, Fact]:
    """A challenge starts when both of its teams are there."""
    (host, guest), entrant = ground.teams, move.challenger
    if ground.side_of(entrant.id) is None:
        raise Refusal(Reason.NOT_OPEN, phrase("the competition is a challenge to {team}", team=guest.name))
    if host.roster or entrant.id == host.id:
        require_players(host.name, move.host_players)
        host = replace(host, roster=move.host_players)
    if entrant.id == guest.id:
        guest = replace(guest, roster=entrant.players)
    return _start_if_complete(replace(ground, teams=(host, guest)), now, chance)


def _check_in(ground: Ground, booking: Booking, move: Join, now: Instant, chance: Chance) -> Step[Ground, Fact]:
    entrant, size = move.challenger, booking.team_size
    if ground.side_of(entrant.id) is None:
        raise Refusal(Reason.NOT_OPEN, "the competition is a tournament's, and is kept for two other teams")
    if len(entrant.players) < size:
        raise Refusal(
            Reason.NO_PLAYERS,
            phrase("this tournament takes {size} players, and you have {count}", size=size, count=len(entrant.players)),
        )
    teams = tuple(
        replace(team, roster=entrant.players[:size]) if team.id == entrant.id else team for team in ground.teams
    )
    return _start_if_complete(replace(ground, teams=teams), now, chance)


def _staffed(team: Team, size: int, chance: Chance) -> Team:
    ids = (UUID(chance.token("house player", team.id, number, digits=32), version=4) for number in range(size))
    return replace(team, roster=tuple(map(str, ids)))


def _start_if_complete(ground: Ground, now: Instant, chance: Chance) -> Step[Ground, Fact]:
    if len(ground.present) < len(ground.teams):
        return Step(ground)
    size = ground.booking.team_size if ground.booking else len(ground.teams[0].roster)
    teams = tuple(_staffed(team, size, chance) if team.house else team for team in ground.teams)
    return _start(replace(ground, teams=teams), now, chance)


def _start(ground: Ground, now: Instant, chance: Chance) -> Step[Ground, Fact]:
    rosters = tuple(team.roster for team in ground.teams)
    players = tuple(Player(player, side) for side, roster in enumerate(rosters) for player in roster)
    kick_off = ground.booking.kick_off if ground.booking else None
    holder = chance.stream("first holder").choice([one for one in players if kick_off in (None, one.side)]).id
    started = replace(
        ground,
        status=Status.RUNNING,
        teams=tuple(replace(team, roster=()) for team in ground.teams),
        players=players,
        holder=holder,
        ends_at=now + ground.settings.round_millis if ground.kind is Kind.COMPETITION else None,
    )
    return Step(started, (Event(EVERYONE, Started(rosters, holder)),))
