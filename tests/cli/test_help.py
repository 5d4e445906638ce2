import click
import pytest

from pong.cli import COMMANDS, main


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_is_listed(run_pong, name):
    command = main.get_command(click.Context(main), name)
    assert command.help
    assert command.help.split()[0] in run_pong(name, "--help").stdout
    assert f"\n  {name} " in run_pong("--help").stdout
