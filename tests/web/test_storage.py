import sys

import pytest
import sqlalchemy as sa
from alembic import op

from webapp.data_folder import open_data_folder
from webapp.database import alembic
from webapp.errors import SetupError


def test_the_migrations_make_exactly_the_models(app):
    with app.app_context():
        assert alembic.compare_metadata() == []


def test_the_database_keeps_a_write_ahead_log(app, sql):
    assert sql("PRAGMA journal_mode") == [("wal",)]


def test_a_failed_upgrade_leaves_nothing_half_made(make_app, sql, monkeypatch):
    create_table = op.create_table

    def fail_at_the_second_table(name, *columns):
        if name == "items":
            raise sa.exc.OperationalError(None, None, OSError("disk full"))
        create_table(name, *columns)

    monkeypatch.setattr(op, "create_table", fail_at_the_second_table)
    with pytest.raises(SetupError, match="disk full"):
        make_app()
    assert sql("SELECT name FROM sqlite_master") == []


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_newer_database_is_refused_untouched(make_app, data_folder, sql, journal):
    make_app()
    sql("UPDATE alembic_version SET version_num = 'from-the-future'")
    sql(f"PRAGMA journal_mode = {journal}")
    database = data_folder / "wordpong.sqlite3"
    before = database.read_bytes()
    with pytest.raises(SetupError, match="newer WordPong"):
        make_app()
    assert database.read_bytes() == before


def test_a_damaged_database_is_named(make_app, data_folder):
    open_data_folder(data_folder).database.write_text("This is no database. " * 20)
    with pytest.raises(SetupError, match=r"wordpong\.sqlite3 \(file is not a database\)"):
        make_app()


def test_each_folder_keeps_a_secret_of_its_own(tmp_path):
    first, again, other = (open_data_folder(tmp_path / name).secret for name in "aab")
    assert first == again != other


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits.")
def test_the_data_is_private(visitor, data_folder):
    visitor.open()
    paths = [data_folder, *data_folder.iterdir()]
    assert [path.name for path in paths if path.stat().st_mode & 0o077] == []
