import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.client import UnknownFieldsWarning
from parlour.client.capture import TeamClient
from tests.client.mock_server import call, mock_server

HEADERS = {"Unknown-Fields": "seeled, options.caf%C3%A9, a%2Cb%0A%1B"}
MESSAGE = r"the server ignored fields that it does not know: 'seeled', 'options.café', 'a,b\n\x1b'"


def test_the_sdk_warns_and_goes_on():
    with mock_server(200, headers=HEADERS) as server, pytest.warns(UnknownFieldsWarning) as warned:
        assert call(TeamClient(server.url, "t"), TeamClient.open_competition).id == "id"
    assert [str(warning.message) for warning in warned] == [MESSAGE]


@pytest.mark.parametrize(("headers", "printed"), [(HEADERS, f"Warning: {MESSAGE}\n"), ({}, "")])
def test_a_command_prints_one_line(headers, printed):
    with mock_server(200, headers=headers) as server:
        flags = ["--team-size", "2", "--url", server.url, "--admin-token", "t"]
        result = CliRunner().invoke(main, ["ctc", "tournament", "start", *flags])
    assert (result.exit_code, result.stderr) == (0, printed)
    assert server.requests[0].headers["Idempotency-Key"]
