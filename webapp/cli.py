"""The `wordpong` command."""

from pathlib import Path

import click

import pong
from webapp import server
from webapp.app import create_app
from webapp.errors import AppError
from webapp.server.address import browser_address, listen
from webapp.settings import Settings


@click.group()
@click.version_option(package_name="wordpong")
def main() -> None:
    """WordPong: vocabulary quizzes in a browser."""


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A model folder to use instead of the shipped one.",
)
def serve(host: str, port: int, model: Path | None) -> None:
    """Run the app. Its data folder is WORDPONG_DATA, or else the per-user one."""
    settings = Settings(model_folder=model)
    try:
        # The port first: it fails at once, and the model takes a while to load.
        with listen(host, port) as listener:
            app = create_app(settings)
            click.echo(f"WordPong is running at {browser_address(listener)}")
            click.echo(f"Its data is in {settings.data_folder}. Press Ctrl+C to stop.")
            server.run(app, listener)
    except (AppError, pong.PongError) as error:
        raise click.ClickException(str(error)) from error
