"""The OpenAPI document, written from the routes' declarations and the types that they really parse and send."""

import inspect
import re
from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Annotated, Any, TypeAlias

import msgspec

from parlour.web.http import idempotency
from parlour.web.http.api import Api, Operation
from parlour.web.http.replies import JSON

Json: TypeAlias = dict[str, Any]

_IdempotencyKey = Annotated[
    str,
    msgspec.Meta(
        pattern=idempotency.KEY_PATTERN,
        description="Random text, such as a UUID. For a day, a retry gets the first answer and changes nothing.",
    ),
]


class _Schemas:
    """Hands out schemas as empty dictionaries and fills them all at the end, so that types share components."""

    def __init__(self) -> None:
        self._promised: list[tuple[Any, Json]] = []

    def of(self, shape: Any) -> Json:
        self._promised.append((shape, {}))
        return self._promised[-1][1]

    def fill(self) -> Json:
        shapes = [shape for shape, _ in self._promised]
        schemas, components = msgspec.json.schema_components(shapes, ref_template="#/components/schemas/{name}")
        for (_, promised), schema in zip(self._promised, schemas, strict=True):
            promised.update(schema)
        return components


def openapi_document(apis: Sequence[Api]) -> Json:
    schemas = _Schemas()
    paths: dict[str, Json] = {}
    for api in apis:
        for operation in api.operations:
            paths.setdefault(operation.path, {})[operation.method.lower()] = _describe(api, operation, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Parlour", "version": version("parlour"), "license": {"name": "MIT", "identifier": "MIT"}},
        "tags": [{"name": api.title, "description": api.description} for api in apis],
        "paths": paths,
        "components": {
            "schemas": schemas.fill(),
            "securitySchemes": {name: scheme for api in apis for name, scheme in api.schemes.items()},
        },
    }


def _describe(api: Api, operation: Operation, schemas: _Schemas) -> Json:
    summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    errors = (*operation.errors, *([400] if operation.idempotent else []), 413, 429, 503)
    answers = {**dict.fromkeys(errors, api.error_shape), **operation.answers}
    described: Json = {
        "tags": [api.title],
        "operationId": "_".join(re.findall(r"\w+", f"{operation.method.lower()} {operation.path}")),
        "summary": summary,
        "description": description,
        "security": [{name: []} for name in operation.auth],
        "parameters": _parameters(operation, schemas),
        "responses": {
            str(status): _response(status, answers[status], JSON if status < 400 else api.error_type, schemas)
            for status in sorted(answers)
        },
    }
    if operation.body is not None:
        content = {JSON: {"schema": schemas.of(operation.body), "example": msgspec.to_builtins(operation.example)}}
        described["requestBody"] = {"required": not operation.body_optional, "content": content}
    return described


def _parameters(operation: Operation, schemas: _Schemas) -> list[Json]:
    found = [("path", name, operation.parameters[name], True) for name in re.findall(r"{(\w+)}", operation.path)]
    if operation.query is not None:
        found += [("query", one.encode_name, one.type, one.required) for one in msgspec.structs.fields(operation.query)]
    if operation.idempotent:
        found.append(("header", idempotency.HEADER, _IdempotencyKey, False))
    return [
        {"in": place, "name": name, "required": required, "schema": schemas.of(shape)}
        for place, name, shape, required in found
    ]


def _response(status: int, shape: Any, media_type: str, schemas: _Schemas) -> Json:
    response: Json = {"description": HTTPStatus(status).phrase}
    if isinstance(shape, str):
        response["content"] = {shape: {}}
    elif shape is not None:
        response["content"] = {media_type: {"schema": schemas.of(shape)}}
    if status in (429, 503):
        response["headers"] = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
    return response
