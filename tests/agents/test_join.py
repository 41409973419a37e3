"""`parlour join`, at a server that is killed in mid-game."""

from click.testing import CliRunner

from parlour.cli import main
from tests.support.callers import ok
from tests.support.servers import ServerProcess, eventually, http_client, start_parlour
from tests.tables.tables import Table

AGENT = """
from parlour.agents import Answer, BotAgent


class Chatty(BotAgent):
    def act(self, observation):
        return Answer(super().act(observation).picks, say=f"I heard {len(observation.heard)}")
"""
RULES = {"talk": {"isEnabled": True}, "phones": {"doesWaitUntilReady": True}, "pace": {"callSeconds": 120}}


def test_it_plays_through_a_restart_and_stays_for_the_next_game(tmp_path):
    (tmp_path / "chatty.py").write_text(AGENT)
    with ServerProcess(tmp_path / "data") as server, http_client(server.url) as http:
        table = Table(http, "werewolves", "chatty")
        joining = start_parlour("join", table.state["joinUrl"], tmp_path / "chatty.py")
        try:
            assert joining.stdout.readline() == "Joined as chatty 2.\n"
            for _ in range(3):
                ok(table.call("POST", "/bots"))
            [person], agent = table.start(**RULES), table.state["players"][1]["id"]

            def has_answered():
                return agent in table.screen.state["view"]["step"].get("answered", [])

            eventually(has_answered)
            assert table.screen.heard == [("all", "I heard 0")]
            server.restart()
            ok(person.play())
            eventually(has_answered)
            assert table.screen.state["view"]["step"]["action"] == "elect-sheriff"

            ok(table.call("POST", "/cancel"))
            ok(table.call("POST", "/rematch"))
            eventually(has_answered)
            ok(table.call("DELETE"))
            printed = joining.communicate(timeout=60)[0]
            assert (joining.returncode, printed.splitlines()[-1], "lost" in printed) == (
                0,
                "The table has closed.",
                False,
            )
        finally:
            joining.kill()


def test_a_wrong_link_is_named(server):
    for link, cause in (("BCDFG", "a link such as"), (f"{server.url}/play/werewolves/join/BCDFG", "No open table")):
        result = CliRunner().invoke(main, ["join", link, "random"])
        assert (result.exit_code > 0, cause in result.stderr) == (True, True), result.output
