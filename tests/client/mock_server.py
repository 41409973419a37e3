"""A server, or a proxy, that answers by a script."""

import asyncio
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


@contextmanager
def mock_server(*statuses, body=b'"id"', headers=None):
    """It answers with these statuses in turn, and hangs up for None. It has `url` and `requests`."""
    script = iter(statuses)

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.requests.append(self)
            if status := next(script):
                self.send_response_only(status)
                for name, value in {"Content-Length": len(body), **(headers or {})}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_PUT = do_POST = do_DELETE = do_CONNECT = answer  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


def call(client, method):
    """What the call returns or raises."""

    async def run():
        async with client:
            return (await asyncio.gather(method(client), return_exceptions=True))[0]

    return asyncio.run(run())
