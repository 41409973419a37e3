"""An OpenAI-compatible endpoint on loopback, which answers by a script."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def legal(request):
    """The first options that the request's schema allows."""
    fields = request["response_format"]["json_schema"]["schema"]["properties"]
    choices = fields.get("picks", {}).get("properties", {})
    picks = {name: one["items"]["enum"][: max(one["minItems"], 1)] for name, one in choices.items()}
    return json.dumps({"picks": picks, "say": "Hello"})


@contextmanager
def stand_in(*script):
    """Each step is a reply's text, an HTTP status, "hang" or a function that gives one. The last is repeated."""
    requests, released = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            step = script[min(len(requests), len(script) - 1)]
            requests.append(request | {"key": self.headers["Authorization"]})
            step = step(requests[-1]) if callable(step) else step
            if step == "hang":
                released.wait(60)
            elif isinstance(step, int):
                self.answer(step, {"error": {"message": f"I refuse {self.headers['Authorization']}"}})
            else:
                message = {"role": "assistant", "content": step}
                usage = {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}
                self.answer(200, {"choices": [{"index": 0, "message": message}], "usage": usage})

        def answer(self, status, body):
            with suppress(OSError):
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            released.set()
            server.shutdown()
