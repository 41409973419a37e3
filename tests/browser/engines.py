"""Firefox and WebKit as a system has them. Playwright drives only builds of its own, so these speak WebDriver."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.support.servers import eventually, http_client

FIREFOX_SETTINGS = {"marionette.port": 0, "intl.accept_languages": "en-GB"}
# Each command that the tests use, by its name in Marionette, with its path in WebDriver.
PATHS = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}

CENTRE = """
const [selector, text] = arguments;
const found = [...document.querySelectorAll(selector)].find(
  (element) => element.getClientRects().length && !element.disabled && element.textContent.includes(text));
if (!found) return null;
found.scrollIntoView({ block: "center", behavior: "instant" });
const { x, y, width, height } = found.getBoundingClientRect();
const centre = { x: x + width / 2, y: y + height / 2 };
return found.contains(document.elementFromPoint(centre.x, centre.y)) ? centre : null;
"""
TEXT = """
return [...document.querySelectorAll(arguments[0])]
  .filter((element) => element.getClientRects().length).map((element) => element.innerText).join("\\n");
"""


class Browser:
    """`send(command, **parameters)` is the engine's own."""

    def __init__(self, send):
        self.send = send

    def goto(self, url):
        self.send("Navigate", url=url)

    def run(self, script, *arguments):
        # With no sandbox, Firefox too runs it among the page's own objects.
        return self.send("ExecuteScript", script=script, args=arguments, sandbox=None)

    def text(self, selector):
        return self.run(TEXT, selector)

    def sees(self, text, selector="body"):
        eventually(lambda: text in self.text(selector))

    def click(self, selector, text=""):
        eventually(lambda: self.click_if_there(selector, text))

    def click_if_there(self, selector, text=""):
        if centre := self.run(CENTRE, selector, text):
            self.click_at(**centre)
        return bool(centre)

    def click_at(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        button = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        rest = {"type": "pause", "duration": 450}  # or the next could be half of a double tap
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[mouse | {"actions": [move, *button, rest]}])

    def fill(self, selector, text):
        self.click(selector)
        self.run("document.activeElement.select()")
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])


@contextmanager
def firefox(folder):
    program = os.environ.get("FIREFOX") or installed("firefox-esr", "firefox")
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_SETTINGS.items())
    (folder / "user.js").write_text("".join(settings))
    port = folder / "MarionetteActivePort"
    with running(program, "--headless", "--marionette", "--no-remote", "--profile", folder, home=folder):
        eventually(lambda: port.exists() and port.read_text())
        with (
            socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as link,
            link.makefile("rb") as answers,
        ):

            def receive():
                length = b"".join(iter(lambda: answers.read(1) or pytest.fail("Firefox has gone"), b":"))
                return json.loads(answers.read(int(length)))

            def send(command, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert error is None, error
                return result.get("value", result) if result else None

            receive()  # its greeting
            send("NewSession")
            yield Browser(send)


@contextmanager
def webkit(folder):
    driver, xvfb = installed("WebKitWebDriver"), installed("xvfb-run")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        running(xvfb, "--auto-servernum", driver, f"--port={port}", home=folder),
        http_client(f"http://127.0.0.1:{port}") as http,
    ):

        def post(path, body):
            answer = http.post(path, json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        eventually(lambda: is_listening(port))
        session = post("/session", {"capabilities": {}})["sessionId"]
        yield Browser(lambda command, **parameters: post(f"/session/{session}/{PATHS[command]}", parameters))


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on PATH")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(*command, home):
    """A program, which ends with all that it has started."""
    environment = os.environ | {"HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # Firefox can hang when it is asked to end
