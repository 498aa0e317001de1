"""Using the web page as a person would, and talking to Python as the page does."""

import json
import zlib
from base64 import b64encode, urlsafe_b64encode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tsl_sim.apps.web.replies import reply_to

PATIENCE = 90_000  # milliseconds
DUEL = """\
# Tonight's duel
party:
  - {name: Ash, stats: {daring: 1}}  # the hothead
foes:
  - name: Vex
    threshold: 1
    pronouns: they/them
players: {actions: [fight], spend_strings: never, choices: {fight: [inflict_condition]}}
gm: {spend_strings: never, choices: {fight: [seize], down_beat: [narrative]}}
"""
ENDLESS = """\
party: [Ash, Bree, Cass]
foes: [{name: Vex, threshold: 900}]
players: {actions: [figure_out_a_person]}
gm: {choices: {down_beat: [narrative]}}
max_turns: 10000
"""
GREEDY = "Diary\nWhen you write in your diary, mark XP.\nAssumed: the story allows it 100% of the time.\n"
HIT = 26 / 36  # at +1


def send(do, **keys):
    return json.loads(reply_to(json.dumps({"do": do} | keys), lambda share: None))


def file(text, is_english=False):
    return {"name": "Mine", "text": text, "is_english": is_english}


def upload(name, content):
    return {"name": name, "content": b64encode(content if isinstance(content, bytes) else content.encode()).decode()}


def fragment(text=DUEL, kind="scene", name="Shared", **keys):
    """Version 1 of a link, written without the page's code."""
    packed = zlib.compress(json.dumps({"kind": kind, "name": name, "text": text} | keys).encode())
    return "#v1." + urlsafe_b64encode(packed).decode().rstrip("=")


@contextmanager
def running(server):
    with server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Quietly(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def static_host(folder):
    return running(ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quietly, directory=folder)))


class Person:
    def __init__(self, seen):
        self.seen, self.page = seen, seen.page
        self.page.set_default_timeout(PATIENCE)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def presses(self, *names):
        for name in names:
            self.button(name).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).first

    def goes_to(self, kind):
        self.page.locator("nav b", has_text=kind).click()

    def picks(self, label, name, content):
        """A file."""
        self.page.wait_for_function("label => !label.disabled", arg=self.field(label).element_handle())
        self.field(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def reads(self, *states):
        """The answer, once it is in one of these states."""
        states = json.dumps([*(states or ("rough", "final")), "mistaken"])
        self.page.wait_for_function(f"() => {states}.includes(document.getElementById('verdict')?.dataset.state)")
        return self.page.inner_text("#verdict")

    def sees(self, words, where="body"):
        self.page.wait_for_function(
            "([where, words]) => document.querySelector(where)?.innerText.includes(words)", arg=[where, words]
        )

    def downloads(self, name):
        with self.page.expect_download() as download:
            self.presses(name)
        return download.value.path().read_bytes().decode()

    def kept(self):
        """The names under My work."""
        self.presses("My work")
        names = self.page.locator("#shelf li[aria-current] .plain").all_inner_texts()
        self.presses("Close")
        return sorted(names)

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
