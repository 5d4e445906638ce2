import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
FIRST_PAGE = """
import webapp.app
client = webapp.app.create_app().test_client()
assert "celebrate" in client.get("/").text
assert client.get("/static/css/tokens.css").status_code == 200
print(webapp.app.__file__)
"""


def files(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in paths if path.is_file()}


@pytest.fixture(scope="module")
def unpacked_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT]
    subprocess.run(build, check=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.mark.parametrize(
    ("source", "packed"),
    [
        ("templates", "webapp/templates"),
        ("static", "webapp/static"),
        ("seeds", "pong/seeds"),
        ("webapp/migrations", "webapp/migrations"),
    ],
)
def test_the_wheel_holds_every_shipped_file(unpacked_wheel, source, packed):
    assert files(ROOT / source)
    assert files(unpacked_wheel / packed) == files(ROOT / source)


def test_the_wheel_serves_a_question_away_from_the_checkout(unpacked_wheel, tmp_path):
    environment = os.environ | {"PYTHONPATH": str(unpacked_wheel), "WORDPONG_DATA": str(tmp_path)}
    printed = subprocess.check_output(
        [sys.executable, "-c", FIRST_PAGE], cwd=tmp_path, env=environment, text=True
    )
    assert Path(printed.strip()).is_relative_to(unpacked_wheel)
