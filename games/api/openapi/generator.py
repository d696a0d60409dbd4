"""Teaches drf-spectacular to read an `Operation`. It works out bodies and queries from their serializers."""

import inspect
from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent, get_lib_doc_excludes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.serializers import Serializer

from games.api import inputs
from games.api.openapi import errors
from games.api.openapi.shapes import Schema, Shapes
from games.api.operations import Operation, Who, declared, needed_scope

TABLE_PATH = "/tables/{id}/"
EXAMPLE_TABLE = "k7m2xq9fw4hbz3ne"
TEXT = {"type": "string"}
AUDIENCES = {
    Who.ACCOUNT: "",
    Who.OWNER: "",
    Who.VIEWER: "",
    Who.SEATED: " and a seat at the table",
    Who.CREATOR: ", and is for the person who opened the table",
}


@cache
def document() -> Schema:
    """The whole schema. Treat it as read-only."""
    generator: Any = SchemaGenerator
    made: Schema = generator().get_schema(public=True)
    return made


def undescribed_classes() -> list[type[Any]]:
    """Base classes, whose docstrings say nothing about their heirs."""
    library: Any = get_lib_doc_excludes
    return [*library(), inputs.Input, inputs.ClosedInput]


class DeclaredSchema(AutoSchema):
    @property
    def declared(self) -> Operation:
        found = declared(self.view, self.method)
        assert found is not None
        return found

    def is_excluded(self) -> bool:
        """A test fails for a route that is left out in this way."""
        return declared(self.view, self.method) is None

    def get_operation_id(self) -> str:
        return self.declared.name

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2].replace("_", " ")]

    def get_summary(self) -> str:
        return self._docstring()[0].removesuffix(".")

    def get_description(self) -> str:
        needs = f"Needs the `{needed_scope(self.view, self.method)}` scope{AUDIENCES[self.declared.who]}."
        return f"{self._docstring()[1]}\n\n{needs}".strip()

    def _docstring(self) -> tuple[str, str]:
        first, _, rest = (inspect.getdoc(getattr(self.view, self.method.lower())) or "").partition("\n")
        return first, rest.strip()

    def get_auth(self) -> list[dict[str, Any]]:
        return [{"token": [needed_scope(self.view, self.method).value]}]

    def get_override_parameters(self) -> list[Any]:
        found, headers = self.declared, dict(self.declared.headers)
        if self.method == "GET":
            headers["If-None-Match"] = (
                "An earlier `ETag`. If the answer is still the same, the status is 304."
            )
        return [
            *([found.query] if found.query else []),
            *(OpenApiParameter(name, str, "header", description=words) for name, words in headers.items()),
        ]

    def _get_parameters(self) -> list[Schema]:
        examples = ({"id": EXAMPLE_TABLE} if TABLE_PATH in self.path else {}) | dict(self.declared.path)
        parameters: list[Schema] = super()._get_parameters()
        for parameter in parameters:
            if parameter["in"] == "path" and parameter["name"] in examples:
                parameter["example"] = examples[parameter["name"]]
        return parameters

    def get_request_serializer(self) -> Any:
        return self.declared.body

    def _get_request_body(self, direction: Any = "request") -> Schema | None:
        inherited: Any = super()._get_request_body
        body: Schema | None = inherited(direction) if self.declared.body else None
        if body and self.declared.example is not None:
            body["content"]["application/json"]["example"] = self.declared.example
        return body

    def _get_response_bodies(self, direction: Any = "response") -> Schema:
        shapes = Shapes()
        responses = {str(self.declared.status): self._success(shapes)}
        if self.method == "GET":
            responses["304"] = {"description": "The answer has not changed."}
        responses |= errors.responses(shapes, self._usual_errors(), self.declared.refusals)
        for name, schema in shapes.components.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, object=name)
            self.registry.register_on_missing(component)
            if self.registry[component].schema != schema:
                raise TypeError(f"Two different types are called {name}.")
        return responses

    def _success(self, shapes: Shapes) -> Schema:
        found = self.declared
        if found.answer is None:
            return {"description": "Done."}
        serialized = inspect.isclass(found.answer) and issubclass(found.answer, Serializer)
        resolve: Any = self.resolve_serializer
        json = {"schema": resolve(found.answer, "response").ref if serialized else shapes.of(found.answer)}
        if found.answer_example is not None:
            json["example"] = found.answer_example
        others = {media: {"schema": TEXT | {"description": words}} for media, words in found.media.items()}
        response: Schema = {"description": "Done.", "content": {"application/json": json, **others}}
        if self.method == "GET":
            response["headers"] = {"ETag": {"schema": TEXT, "description": "For `If-None-Match`."}}
        return response

    def _usual_errors(self) -> list[str]:
        codes = ["invalid", "not_authenticated", "forbidden", "too_large", "throttled", "unavailable"]
        return codes + ["not_found"] * ("{" in self.path) + ["table_damaged"] * (TABLE_PATH in self.path)
