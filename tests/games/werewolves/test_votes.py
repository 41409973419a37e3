import pytest

from tests.games.werewolves.table import Table, refused, villagers


def first_day(options=None, **roles):
    return Table(options, wolf="werewolf", **roles, **villagers(6)).wolves_eat("v6")


def first_day_with_sheriff(**options):
    return Table({"sheriff": options}, wolf="werewolf", **villagers(6)).elects("v1").wolves_eat("v6")


@pytest.mark.parametrize(
    ("pairs", "reason"),
    [
        ([], "VOTES_CANT_BE_EMPTY"),
        ([("v1", None)], "BAD_VOTE_STRUCTURE"),
        ([(None, None)], "BAD_VOTE_STRUCTURE"),
        ([("v6", "v6")], "SAME_VOTE_SOURCE_AND_TARGET"),
        ([("v6", "stranger")], "CANT_VOTE"),
        ([("stranger", "v1")], "CANT_VOTE"),
        ([("v1", "v6"), ("v2", None)], "CANT_BE_VOTE_TARGET"),
        ([("v1", "v2"), ("v1", "v3"), ("v2", "stranger")], "CANT_BE_VOTE_TARGET"),
        ([("v1", "v2"), ("v1", "v3")], "CANT_VOTE_MULTIPLE_TIMES"),
    ],
)
def test_wrong_ballots(pairs, reason):
    table = first_day()
    with refused(reason):
        table.play("all", "vote", ballots=table.ballots(*pairs))


def test_whoever_has_most_voices_is_executed():
    table = first_day().votes(v1="v2", v2="v3", v4="v3")
    assert (table.singled_out, table.record.vote_result, table.killer_of("v3")) == (["v3"], "death", ("all", "vote"))


def test_a_tie_goes_to_a_run_off_and_a_second_tie_kills_nobody():
    table = first_day().votes(v1="v3", v3="v2")
    assert (table.singled_out, table.record.vote_result, table.waiting) == (
        ["v3", "v2"],
        "need-settlement",
        ["all:vote"],
    )
    with refused("CANT_BE_VOTE_TARGET"):
        table.votes(v1="wolf")
    table.votes(v1="v2", v4="v3")
    assert (table.record.vote_result, table.dead, table.time) == ("no-death", {"v6"}, "night 2")


# The sheriff


def test_an_election_needs_one_winner():
    table = Table({"sheriff": {}}, wolf="werewolf", **villagers(3))
    with refused("TIE_IN_VOTES"):
        table.play("all", "elect-sheriff", ballots=table.ballots(("v1", "v2"), ("v2", "v1")))
    assert (table.elects("v2").having("sheriff"), table.record.vote_result) == ({"v2"}, "election")


def test_the_election_is_held_when_the_options_say():
    def electing(turn, phase):
        return first_day({"sheriff": {"electedAt": {"turn": turn, "phase": phase}}}, hunter="hunter")

    assert electing(1, "day").waiting == ["all:elect-sheriff", "all:vote"]
    assert electing(2, "night").executes("v1").waiting == ["all:elect-sheriff", "werewolves:eat"]
    assert electing(2, "day").executes("v1").wolves_eat("hunter").waiting == [
        "hunter:shoot",
        "all:elect-sheriff",
        "all:vote",
    ]


def test_the_sheriff_counts_twice():
    assert first_day_with_sheriff().votes(v1="v2", v2="v3").singled_out == ["v2"]
    assert first_day_with_sheriff(hasDoubledVote=False).votes(v1="v2", v2="v3").singled_out == ["v2", "v3"]


def test_he_settles_a_tie_among_the_tied():
    table = first_day_with_sheriff().votes(v2="v3", v3="v2")
    with refused("CANT_BE_CHOSEN_AS_TIEBREAKER"):
        table.play("sheriff", "settle-votes", "wolf")
    assert table.play("sheriff", "settle-votes", "v3").killer_of("v3") == ("sheriff", "settle-votes")


def test_he_hands_his_badge_on_when_he_dies():
    table = first_day_with_sheriff().executes("v1").play("sheriff", "delegate", "v2")
    assert table.having("sheriff") == {"v2"}
    assert table["v2"].attribute("sheriff").source == "sheriff"
    assert table.named(table.record.actors) == ["v1"]


# The raven


@pytest.mark.parametrize(("penalty", "ahead"), [(1, ["v2"]), (2, ["v2", "v1"]), (3, ["v1"])])
def test_the_ravens_mark_counts_once_even_against_a_player_whom_nobody_names(penalty, ahead):
    table = Table({"raven": {"markPenalty": penalty}}, wolf="werewolf", raven="raven", **villagers(5))
    table.play("raven", "mark", "v1").wolves_eat("v5").votes(v3="v2", v4="v2")
    assert (table.singled_out, table.having("raven-marked")) == (ahead, set())


def test_neither_an_election_nor_a_dead_player_bears_the_mark():
    def marked(victim):
        table = Table({"sheriff": {"electedAt": {"phase": "day"}}}, wolf="werewolf", raven="raven", **villagers(4))
        return table.play("raven", "mark", "v1").wolves_eat(victim).elects("v4").votes(v3="raven")

    assert marked("v2").singled_out == ["v1"]
    assert marked("v1").singled_out == ["raven"]


# The scapegoat


def tied_with_scapegoat():
    return first_day(goat="scapegoat").votes(v1="v2", v2="v1")


def test_the_scapegoat_dies_for_a_tie_before_the_sheriff_is_asked():
    table = Table({"sheriff": {}}, wolf="werewolf", goat="scapegoat", **villagers(4)).elects("v3").wolves_eat("v4")
    table.votes(v1="v2", v2="v1")
    assert (table.record.vote_result, table.singled_out) == ("death", ["v2", "v1"])
    assert (table.killer_of("goat"), table.waiting) == (("all", "vote"), ["scapegoat:ban-voting"])


def test_executed_outright_he_bans_nobody():
    assert first_day(goat="scapegoat").executes("goat").time == "night 2"


def test_his_ban_lasts_for_the_next_turn():
    table = tied_with_scapegoat().play("scapegoat", "ban-voting", "v1").wolves_eat("v5")
    with refused("CANT_VOTE"):
        table.votes(v1="v4")
    assert "v3" in table.executes("v4").wolves_eat("v2").votes(v1="v3").dead


def test_a_day_on_which_nobody_may_vote_ends_at_once():
    table = tied_with_scapegoat().play("scapegoat", "ban-voting", "wolf", "v1", "v2", "v3", "v4").wolves_eat("v5")
    assert (table.time, table.having("cant-vote")) == ("night 3", set())


def test_the_vote_is_dropped_when_the_last_voter_is_shot():
    table = first_day(goat="scapegoat", hunter="hunter").votes(v1="v2", v2="v1")
    table.play("scapegoat", "ban-voting", "wolf", "v1", "v2", "v3", "v4").wolves_eat("hunter")
    assert table.waiting == ["hunter:shoot", "all:vote"]
    assert table.hunter_shoots("v5").time == "night 3"


def test_he_cannot_ban_the_pardoned_idiot():
    table = first_day(goat="scapegoat", idiot="idiot").executes("idiot").wolves_eat("v5").votes(v1="v2", v2="v1")
    with refused("CANT_VOTE_ALREADY"):
        table.play("scapegoat", "ban-voting", "idiot")


def test_a_lone_survivor_wins_before_the_disease_can_take_him():
    table = Table(knight="rusty-sword-knight", bad="big-bad-wolf", witch="witch", v1="villager")
    table.wolves_eat("knight").play("big-bad-wolf", "eat", "witch").witch(poisons="v1")
    assert (table.won, table.waiting, table.having("contaminated")) == (("werewolves", {"bad"}), ["all:vote"], {"bad"})


# The stuttering judge


def judge_table(requests=1):
    options = {"stutteringJudge": {"voteRequestsCount": requests}}
    return (
        Table(options, wolf="werewolf", judge="stuttering-judge", old="ancient", **villagers(6))
        .passes()
        .wolves_eat("v6")
    )


@pytest.mark.parametrize("requests", [1, 2])
def test_the_judge_calls_as_many_more_votes_as_he_has_requests(requests):
    table = judge_table(requests)
    for number in range(1, requests + 1):
        assert table.executes(f"v{number}", judge=True).village.due.cause == "stuttering-judge-request"
    with refused("VOTE_REQUESTS_EXCEEDED"):
        table.executes("v5", judge=True)


def test_his_vote_comes_after_a_run_off_and_is_open_to_all():
    table = judge_table().votes(judge=True, v1="v2", v2="v1")
    assert [due.cause for due in table.village.waiting] == [None, "stuttering-judge-request"]
    assert table.executes("v1").executes("v3").dead == {"v1", "v3", "v6"}


def test_he_must_be_alive_have_his_power_and_have_chosen_his_sign():
    with refused("STUTTERING_JUDGE_ABSENT"):
        judge_table().executes("judge").wolves_eat("v1").executes("v2", judge=True)
    with refused("STUTTERING_JUDGE_POWERLESS"):
        judge_table().executes("old").wolves_eat("v1").executes("v2", judge=True)
    with refused("STUTTERING_JUDGE_DIDNT_CHOOSE_SIGN_YET"):
        Table(wolf="werewolf", judge="stuttering-judge", angel="angel", v1="villager").executes("v1", judge=True)
