"""Teaches drf-spectacular to read an `Operation`. It works out bodies and queries from their serializers."""

import inspect
from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent, get_lib_doc_excludes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.serializers import Serializer

from games.api import request_serializers
from games.api.openapi import errors, examples
from games.api.openapi.json_schema import Schema, SchemaBuilder
from games.api.operations import Operation, Who, declared, needed_scope

TABLE_PATH = "/tables/{id}/"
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


def tag(route: type[Any]) -> str:
    """The name of the route's module, unless the module sets `TAG`."""
    name = route.__module__.rpartition(".")[2].replace("_", " ")
    return getattr(inspect.getmodule(route), "TAG", name)


def undescribed_classes() -> list[type[Any]]:
    """Base classes, whose docstrings say nothing about their heirs."""
    library: Any = get_lib_doc_excludes
    return [*library(), request_serializers.Input, request_serializers.ClosedInput]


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
        return [tag(type(self.view))]

    def get_summary(self) -> str:
        return self._docstring()[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        needs = f"Needs the `{needed_scope(self.view, self.method)}` scope{AUDIENCES[self.declared.who]}."
        return f"{self._docstring()[1]}\n\n{needs}".strip()

    def _docstring(self) -> tuple[str, str]:
        first, _, rest = (inspect.getdoc(getattr(self.view, self.method.lower())) or "").partition("\n")
        return first, rest.strip()

    def get_auth(self) -> list[dict[str, Any]]:
        return [{scheme: [needed_scope(self.view, self.method).value]} for scheme in ("token", "oauth")]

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

    def _resolve_path_parameters(self, variables: Any) -> list[Schema]:
        values = ({"id": examples.TABLE_ID} if TABLE_PATH in self.path else {}) | dict(self.declared.path)
        return [
            {"in": "path", "name": name, "required": True}
            | {"schema": {"type": "integer", "minimum": 0} if f"<int:{name}>" in self.path_regex else TEXT}
            | ({"example": values[name]} if name in values else {})
            for name in variables
        ]

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False

    def get_request_serializer(self) -> Any:
        return self.declared.body

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Schema:
        inherited: Any = super()._map_basic_serializer
        schema: Schema = inherited(serializer, direction)
        return schema | (
            {"additionalProperties": False} if isinstance(serializer, request_serializers.ClosedInput) else {}
        )

    def _map_serializer_field(self, field: Any, direction: Any, bypass_extensions: bool = False) -> Any:
        inherited: Any = super()._map_serializer_field
        schema = inherited(field, direction, bypass_extensions)
        # An empty default stands for "left out", and is often not a value that may be sent.
        return schema and {key: value for key, value in schema.items() if (key, value) != ("default", "")}

    def _get_request_body(self, direction: Any = "request") -> Schema | None:
        inherited: Any = super()._get_request_body
        body: Schema | None = inherited(direction) if self.declared.body else None
        if body and self.declared.example is not None:
            body["content"]["application/json"]["example"] = self.declared.example
        return body

    def _get_response_bodies(self, direction: Any = "response") -> Schema:
        shapes = SchemaBuilder()
        responses = {str(self.declared.status): self._success(shapes)}
        if self.method == "GET":
            responses["304"] = {"description": "The answer has not changed."}
        responses |= errors.responses(shapes, self._usual_errors(), self.declared.refusals)
        for name, schema in shapes.components.items():
            component = ResolvedComponent(name, "schemas", schema, object=name)  # type: ignore[no-untyped-call]
            self.registry.register_on_missing(component)
            if self.registry[component].schema != schema:
                raise TypeError(f"Two different types are called {name}.")
        return responses

    def _success(self, shapes: SchemaBuilder) -> Schema:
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
        codes = [
            "invalid",
            "not_authenticated",
            "forbidden",
            "not_found",
            "too_large",
            "throttled",
            "unavailable",
        ]
        return codes + ["table_damaged"] * (TABLE_PATH in self.path)
