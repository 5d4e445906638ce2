"""The `wordpong` command."""

from pathlib import Path

import click
from flask import Flask

import pong
from webapp import server
from webapp.app import create_app, create_bare_app
from webapp.database import briefly
from webapp.errors import AppError
from webapp.server.address import browser_address, listen
from webapp.services import accounts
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
    help="A model folder to start with, instead of the shipped one or the admin's choice.",
)
def serve(host: str, port: int, model: Path | None) -> None:
    """Run the app. Its data folder is WORDPONG_DATA, or else the per-user one."""
    settings = Settings(model_folder=model)
    try:
        # The port first: it fails at once, and the model takes a while to load.
        with listen(host, port) as listener:
            app = create_app(settings)
            address = browser_address(listener)
            click.echo(f"WordPong is running at {address}")
            click.echo(_admin_line(app, address))
            click.echo(f"Its data is in {settings.data_folder}. Press Ctrl+C to stop.")
            server.run(app, listener)
    except (AppError, pong.PongError) as error:
        raise click.ClickException(str(error)) from error


@main.command("reset-password")
@click.argument("name")
def reset_password(name: str) -> None:
    """Give NAME a new password, and sign them out everywhere. The server can stay running."""
    settings = Settings()
    try:
        with briefly(create_bare_app(settings)) as session:
            user = accounts.find_user(session, name)
            if user is None:
                admins = ", ".join(accounts.admin_names(session))
                hint = f"Admins: {admins}." if admins else "wordpong serve prints a set-up link."
                raise click.ClickException(
                    f"Nobody is called {name} in {settings.data_folder}. {hint}"
                )
            password = click.prompt("New password", hide_input=True, confirmation_prompt=True)
            accounts.reset_password(session, user, password)
            click.echo(f"{user.name} has a new password, and is signed out everywhere.")
    except AppError as error:
        raise click.ClickException(str(error)) from error


def _admin_line(app: Flask, address: str) -> str:
    with briefly(app) as session:
        token = accounts.issue_setup_token(session)
    if token is None:
        return f"Admins sign in at {address}admin"
    return f"To become its admin, open this one-time link: {address}setup/{token}"
