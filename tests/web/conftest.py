"""A fresh app for each test, fed by a small fake question source, and ways to play it."""

import base64
import html
import io
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from werkzeug.serving import make_server

import pong
from webapp.app import create_app
from webapp.database import db
from webapp.formats.packing import pack
from webapp.jobs.messages import News
from webapp.services import accounts, runner
from webapp.settings import Settings
from webapp.views.wiring import services

PASSWORD = "correct horse"
HANG_SECONDS = 120
# With any model: one right, one wrong, one where only the distracter is known, one unknown.
TUPLES = """relation,target,relative,distracter
dobj,celebrate,birthday,spoon
dobj,drink,table,water
amod,apple,zzqx,red
amod,=1+1,café<b>,00123
"""

# word, stem, key, distracters
BANK = [
    ("celebrate", "Which can you celebrate?", "birthday", "spoon carpet elbow"),
    ("fragile", "Which can be fragile?", "vase", "thunder minute hammer"),
    ("harvest", "Farmers harvest the ___ in autumn.", "wheat", "ladder opinion"),
    ("solve", "Which can you solve?", "puzzle", "pillow river sandwich"),
]


@dataclass
class FakeSource:
    """Asks every question in BANK, or a word's one question twice. Options are shuffled."""

    sensitive: frozenset = frozenset()

    def sampler(self, count=10, seed=0):
        return self._questions(BANK[:count], seed)

    def for_word(self, text, count=5, seed=0):
        word = text.lower().removesuffix("d")
        questions = self._questions([row for row in BANK if row[0] == word] * 2, seed)
        return SimpleNamespace(
            word=word,
            questions=questions,
            reason=None if questions else f"We do not know “{text}”.",
            suggestions=("fragile",) if text == "fragil" else (),
        )

    def _questions(self, rows, seed):
        questions = []
        for word, stem, key, distracters in rows:
            options = [key, *distracters.split()]
            random.Random(seed).shuffle(options)
            question = SimpleNamespace(
                word=word,
                form="which",
                relation="dobj",
                stem=stem,
                options=tuple(options),
                key=key,
                feedback=f"“{key.title()}” goes well with “{word}”.",
                needs_review=word in self.sensitive,
            )
            questions.append(question)
        return tuple(questions)


class Screen:
    """What a response shows to a person."""

    def __init__(self, response):
        self.status = response.status_code
        self.path = response.request.path
        self.html = response.text
        spaced = re.sub("<[^>]+>", "", self.html)
        self.text = " ".join(html.unescape(spaced).split())
        self.options = [html.unescape(o) for o in self._all('option__text" translate="no">(.*?)<')]
        self.token = self._first('name="csrf_token" value="(.*?)"')
        self.action = self._first(r'data-in-place\s+action="(.*?)"')
        self.next = self._first(r'id="next"[^>]*href="(.*?)"')

    def _all(self, pattern):
        return re.findall(pattern, self.html)

    def _first(self, pattern):
        return next(iter(self._all(pattern)), None)


class Visitor:
    """A browser without JavaScript, with its own cookie."""

    def __init__(self, app):
        self.client = app.test_client()

    def open(self, path="/"):
        return Screen(self.client.get(path, follow_redirects=True))

    def send(self, path, **fields):
        fields.setdefault("csrf_token", self.open("/words").token)
        return Screen(self.client.post(path, data=fields, follow_redirects=True))

    def answer(self, screen, right=True):
        keys = {key for _, _, key, _ in BANK}
        choice = next(n for n, text in enumerate(screen.options, 1) if (text in keys) == right)
        return self.send(screen.action, choice=choice, csrf_token=screen.token)

    def play(self, screen, *rights):
        """Answer rightly or wrongly in turn, and return the screen that follows."""
        for right in rights:
            screen = self.open(self.answer(screen, right).next)
        return screen


class Admin(Visitor):
    def sign_in(self, name="Ada", password=PASSWORD, path="/sign-in"):
        return self.send(path, name=name, password=password)

    def upload(self, text=TUPLES, kind="tuples", scorers=("pong", "frequency"), name="mine.csv"):
        file = io.BytesIO(text if isinstance(text, bytes) else text.encode())
        return self.send(f"/admin/runs/new/{kind}", scorers=list(scorers), file=(file, name))

    def progress(self, screen):
        return self.client.get(f"{screen.path}/progress").json

    def finish(self, screen):
        """The page of a run, once it is over."""
        assert screen.status == 200, screen.text
        until(lambda: self.progress(screen)["status"] not in ("waiting", "running"))
        return self.open(screen.path)


def until(condition):
    give_up = time.monotonic() + HANG_SECONDS
    while not condition():
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.05)


@pytest.fixture
def wait_until():
    return until


@pytest.fixture
def source():
    return FakeSource()


@pytest.fixture
def data_folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def make_app(data_folder, source):
    """Start an app on the test's data folder. A second call is a restart."""
    apps = []

    def make(source=source, **settings):
        apps.append(create_app(Settings(data_folder=data_folder, **settings), source))
        return apps[-1]

    yield make
    for app in apps:
        with app.app_context():
            services().runner.stop()
            db.engine.dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def make_visitor():
    return Visitor


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def setup_path(app):
    with app.app_context():
        return f"/setup/{accounts.issue_setup_token(db.session)}"


@pytest.fixture
def make_admin():
    """Another browser, not signed in yet."""
    return Admin


@pytest.fixture
def admin(app, setup_path):
    """Ada, the first admin, signed in."""
    admin = Admin(app)
    admin.send(setup_path, name="Ada", password=PASSWORD, again=PASSWORD)
    return admin


@pytest.fixture
def inline_jobs(monkeypatch):
    """Do each job in the test's own process, which has already paid for its imports."""

    def do(work, order):
        try:
            result = work(order, lambda progress, step: None)
            news = News(result=base64.b64encode(pack(result)).decode())
        except pong.PongError as error:
            news = News(error=str(error))
        return SimpleNamespace(news=news, wait=lambda seconds: True, kill=lambda: None)

    monkeypatch.setattr(runner, "JobProcess", do)


@pytest.fixture
def other_model(tmp_path):
    """The shipped model under another name, with only the parts that every model has."""
    shipped, folder = pong.bundled("seeds") / "model", tmp_path / "other model"
    manifest = json.loads((shipped / "manifest.json").read_bytes())
    parts = {n: manifest["parts"][n] for n in ("counts", "lemmas", "patterns", "tagger", "words")}
    folder.mkdir()
    for part in parts.values():
        shutil.copy(shipped / part["file"], folder)
    (folder / "manifest.json").write_text(json.dumps(manifest | {"name": "Other", "parts": parts}))
    return folder


@pytest.fixture
def sql(data_folder):
    """Run a statement on the test's database from outside the app, and return any rows."""
    url = sa.URL.create("sqlite", database=str(data_folder / "wordpong.sqlite3"))
    engine = sa.create_engine(url, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT")

    def run(statement):
        with engine.connect() as connection:
            result = connection.exec_driver_sql(statement)
            return [tuple(row) for row in result] if result.returns_rows else None

    return run


@pytest.fixture
def fake_site(app):
    """The address of the app with the fake source, served from a thread."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=(0.05,))
    thread.start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()
    thread.join()
    server.server_close()


@pytest.fixture
def serve(data_folder):
    """Run the real `wordpong serve`, with the shipped model, on a free port."""

    @contextmanager
    def running():
        command = shutil.which("wordpong", path=Path(sys.executable).parent)
        with subprocess.Popen(
            [command, "serve", "--port", "0"],
            env=os.environ | {"WORDPONG_DATA": str(data_folder)},
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                printed = re.search(r"http://\S+", process.stdout.readline())
                assert printed, "The server printed no address."
                admin_url = re.search(r"http://\S+", process.stdout.readline())[0]
                yield SimpleNamespace(process=process, url=printed[0], admin_url=admin_url)
            finally:
                process.send_signal(signal.SIGTERM)

    return running


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("WORDPONG_REQUIRE_BROWSER") else pytest.skip
        stop("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    pages = []

    def new(width=1366, height=768, **options):
        pages.append(browser.new_page(viewport={"width": width, "height": height}, **options))
        return pages[-1]

    yield new
    for page in pages:
        page.close()
