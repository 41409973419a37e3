"""The routes that describe the server: /healthz, /openapi.json, and /docs with all that it loads."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from swagger_ui_bundle import swagger_ui_path  # type: ignore[import-untyped]

from parlour.web.http.api import Api
from parlour.web.http.openapi import openapi_document
from parlour.web.http.replies import JSON, Response, json_reply
from parlour.web.http.security import SECURITY_HEADERS

_STATIC = Path(__file__).parent / "static"
# Swagger UI has its icons in its stylesheet, and shows an answer that is a picture from memory.
_DOCS_POLICY = SECURITY_HEADERS["Content-Security-Policy"] + "; img-src 'self' data: blob:"


def reference_routes(apis: Sequence[Api]) -> list[Route | Mount]:
    @cache
    def document() -> bytes:
        return msgspec.json.encode(openapi_document(apis))

    async def health(_request: Request) -> Response:
        return json_reply({"status": "ok"})

    async def openapi(_request: Request) -> Response:
        return Response(document(), media_type=JSON, headers={"Access-Control-Allow-Origin": "*"})

    async def docs(_request: Request) -> Response:
        return FileResponse(_STATIC / "docs.html", headers={"Content-Security-Policy": _DOCS_POLICY})

    return [
        Route("/healthz", health),
        Route("/openapi.json", openapi),
        Route("/docs", docs),
        Mount("/static/swagger-ui", StaticFiles(directory=swagger_ui_path)),
    ]
