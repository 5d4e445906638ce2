import os
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from webapp.cli import main

HANG_SECONDS = 20


def get(url, path):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=HANG_SECONDS)) as connection:
        connection.request("GET", path)
        return connection.getresponse().read().decode()


def refusal(data_folder, *arguments):
    result = CliRunner().invoke(
        main, ["serve", "--port", "0", *arguments], env={"WORDPONG_DATA": str(data_folder)}
    )
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    return line


def test_a_busy_port_gets_one_sentence(data_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(data_folder, "--port", str(port))


def test_an_unusable_data_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "set WORDPONG_DATA" in refusal(tmp_path / "file" / "data")


def test_a_missing_model_gets_one_sentence(data_folder, tmp_path):
    assert "nowhere" in refusal(data_folder, "--model", str(tmp_path / "nowhere"))


def test_silent_connections_hold_nobody_up(serve):
    with serve() as server, ExitStack() as silent:
        address = urlsplit(server.url)
        assert address.hostname == "127.0.0.1"
        for _ in range(200):
            silent.enter_context(socket.create_connection((address.hostname, address.port)))
        assert get(server.url, "/healthz") == "ok\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups.")
def test_sigterm_leaves_no_process(serve):
    with serve() as server:
        assert "celebrate" in get(server.url, "/")
    assert server.process.returncode == 0
    with pytest.raises(ProcessLookupError):
        os.killpg(server.process.pid, 0)
