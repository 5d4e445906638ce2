"""Connecting to the database, and bringing its schema up to date."""

import inspect
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from flask import Flask
from flask_alembic import Alembic
from flask_sqlalchemy_lite import SQLAlchemy
from sqlalchemy.orm import Session

from webapp.errors import SetupError
from webapp.models import Base

BUSY_TIMEOUT_SECONDS = 15
POOL_SIZE = 16

db = SQLAlchemy(session_options={"expire_on_commit": False})
alembic = Alembic(metadatas=Base.metadata, run_mkdir=False)


def open_database(app: Flask, file: Path) -> None:
    """Attach the database to the app, creating or upgrading it first."""
    app.config["SQLALCHEMY_ENGINES"] = {
        "default": {
            "url": sa.URL.create("sqlite", database=str(file)),
            "pool_size": POOL_SIZE,
            "hide_parameters": True,  # Keeps what people typed out of the log.
            # The driver reads outside any transaction and begins one at the first write. So a
            # writer queues for the lock, and never fails on upgrading a stale read.
            "connect_args": {"timeout": BUSY_TIMEOUT_SECONDS, "isolation_level": "IMMEDIATE"},
        }
    }
    app.config["ALEMBIC_CONTEXT"] = {"render_as_batch": True, "transactional_ddl": True}
    db.init_app(app)
    # The extension would start a thread and an event loop after every request, to close async
    # sessions that this app never opens.
    app.teardown_appcontext_funcs = [
        close for close in app.teardown_appcontext_funcs if not inspect.iscoroutinefunction(close)
    ]
    alembic.init_app(app)
    logging.getLogger("alembic").setLevel(logging.WARNING)

    with app.app_context():
        engine = db.engine
    sa.event.listen(engine, "connect", _configure_connection)
    try:
        with app.app_context():
            _upgrade(file)
        # Only now: the journal mode is written into the file, which a refusal must not touch.
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    except sa.exc.DatabaseError as error:
        raise SetupError(f"Cannot use the database {file} ({error.orig}).") from error
    finally:
        engine.dispose()  # A connection must not cross into a forked worker.


@contextmanager
def briefly(app: Flask) -> Iterator[Session]:
    """A session for before the server starts. It leaves no connection to cross a fork."""
    with app.app_context():
        try:
            yield db.session
        finally:
            db.session.close()
            db.engine.dispose()


def _configure_connection(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _upgrade(file: Path) -> None:
    context = alembic.migration_context
    connection = context.connection
    assert connection is not None
    # SQLite alters a table by rebuilding it, and dropping the old one would cascade to its
    # children. This connection is thrown away afterwards.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    # The driver begins no transaction for DDL, and a half-made upgrade could not be resumed.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    known = {script.revision for script in alembic.script_directory.walk_revisions()}
    if not known.issuperset(context.get_current_heads()):
        raise SetupError(
            f"The database {file} was made by a newer WordPong: upgrade WordPong to open it."
        )
    alembic.upgrade()
