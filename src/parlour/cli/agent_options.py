"""The options of the commands that run agents."""

import click

from parlour.cli.options import Command

AGENTS_HELP = "An AGENT is `random`, `bot` (the game's own), `llm`, `llm:MODEL`, a .py file, or `module:Class`."


def agent_options(command: Command) -> Command:
    """Gives a command `seconds`, `model`, `base_url` and `api_key`."""
    options = [
        click.option(
            "--seconds",
            type=click.FloatRange(0, 86_400, min_open=True),
            default=60,
            show_default=True,
            help="How long an agent may take for a move.",
        ),
        click.option("--model", envvar="OPENAI_MODEL", show_envvar=True, metavar="NAME", help="For `llm`."),
        click.option("--base-url", envvar="OPENAI_BASE_URL", show_envvar=True, metavar="URL", help="Its endpoint."),
        click.option(
            "--api-key",
            envvar="OPENAI_API_KEY",
            show_envvar=True,
            metavar="KEY",
            help="Prefer the variable: other users of this machine can read a flag.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command
