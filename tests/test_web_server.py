"""Who gets into `lab`, and what it serves."""

import json
import os
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.web import running
from tsl_sim import InputError
from tsl_sim.apps.web import server
from tsl_sim.apps.web.files import page_files

ODDS = json.dumps({"do": "ask", "study": "odds", "rolls": ["2d6"]})


@pytest.fixture(scope="module")
def lab():
    with running(server.listening(0, None)) as each:
        yield each


def request(port, path, body=None):
    connection = HTTPConnection(server.HOST, port)
    connection.request("POST" if body else "GET", path, body)
    response = connection.getresponse()
    return response.status, response.read()


def test_it_serves_the_page_and_replies_to_it(lab):
    assert lab.server_address[0] == "127.0.0.1"
    assert request(lab.server_port, f"/{lab.token}/") == (200, page_files()["index.html"])
    _, lines = request(lab.server_port, f"/{lab.token}/reply", ODDS)
    assert "41.7% down beat" in json.loads(lines.splitlines()[-1])["reply"]["headline"]


@pytest.mark.parametrize("path", ["/", "/index.html", "/catalogue.json", "/wrong/", "/%FF/", "//TOKEN/", "/x?/TOKEN/"])
def test_without_the_token_nothing_is_served(lab, path):
    for body in (None, ODDS):
        status, content = request(lab.server_port, path.replace("TOKEN", lab.token[:-1]), body)
        assert (status, lab.token.encode() in content) == (403, False)


@pytest.mark.parametrize("name", ["pyproject.toml", "../server.py", "%2e%2e/server.py", "/etc/hostname"])
def test_with_it_no_other_file_is(lab, name):
    assert request(lab.server_port, f"/{lab.token}/{name}")[0] == 404


def test_it_keeps_to_one_port_unless_that_is_taken(monkeypatch):
    with socket.create_server((server.HOST, 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with pytest.raises(InputError, match=f"port {port}: it is in use"):
            server.listening(port, None)
        with server.listening(None, None) as beside:
            assert beside.server_port > port
    with server.listening(None, None) as usual:
        assert usual.server_port == port


def test_the_command_opens_a_browser_without_putting_the_token_on_its_command_line(tmp_path):
    os.mkfifo(told := tmp_path / "told")
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {told}\n')
    browser.chmod(0o700)
    command = [sys.executable, "-m", "tsl_sim", "lab", "duel", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"BROWSER": str(browser)}
    ) as run:
        try:
            link, opened = urlsplit(run.stdout.readline().strip()), urlsplit(told.read_text().strip())
            opening = json.loads(request(link.port, f"{link.path}catalogue.json")[1])["opening"]
        finally:
            run.send_signal(signal.SIGTERM)
    assert (opened.scheme, link.path.strip("/") in opened.path) == ("file", False)
    assert (opening["name"], run.returncode, os.path.exists(opened.path)) == ("Duel on the battlements", 0, False)  # noqa: PTH110
