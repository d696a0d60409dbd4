"""Teaches drf-spectacular to read an `Operation`. It works out bodies and queries from their serializers."""

import inspect
import re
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
    Who.ORGANISER: ", and is for those who organise the table",
    Who.MEMBER: ". A private club is hidden from all but its members",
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
    """Base classes whose docstrings must not become the descriptions of their subclasses."""
    library: Any = get_lib_doc_excludes
    return [*library(), request_serializers.Input, request_serializers.ClosedInput]


class DeclaredSchema(AutoSchema):
    @property
    def declared(self) -> Operation:
        found = declared(self.view, self.method)
        assert found is not None
        return found

    def is_excluded(self) -> bool:
        """Leaves out a method that has no `Operation`. A test fails if any route has such a method."""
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
            *(OpenApiParameter(name, str, "path") for name in self._path_variables()),
            *([found.query] if found.query else []),
            *(OpenApiParameter(name, str, "header", description=words) for name, words in headers.items()),
        ]

    def get_request_serializer(self) -> Any:
        return self.declared.body

    def get_response_serializers(self) -> Any:
        """None for the library to describe: `get_operation` adds the responses."""
        return {}

    def get_operation(self, *args: Any, **kwargs: Any) -> Schema | None:
        """Adds what `extend_schema` cannot express: TypedDict components, and an `example` with no name."""
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        if in_path := self._path_parameters():
            operation["parameters"] = [
                in_path[p["name"]] if p["in"] == "path" else p for p in operation["parameters"]
            ]
        if "requestBody" in operation and self.declared.example is not None:
            operation["requestBody"]["content"]["application/json"]["example"] = self.declared.example
        operation["responses"] = self._responses()
        return operation

    def _path_variables(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)

    def _path_parameters(self) -> dict[str, Schema]:
        values = ({"id": examples.TABLE_ID} if TABLE_PATH in self.path else {}) | dict(self.declared.path)
        return {
            name: {"in": "path", "name": name, "required": True}
            | {"schema": {"type": "integer", "minimum": 0} if f"<int:{name}>" in self.path_regex else TEXT}
            | ({"example": values[name]} if name in values else {})
            for name in self._path_variables()
        }

    def _responses(self) -> Schema:
        shapes = SchemaBuilder()
        responses = {str(self.declared.status): self._success(shapes)}
        if self.declared.repeat_status:
            there_already = self._success(shapes) | {"description": "It was there already."}
            responses[str(self.declared.repeat_status)] = there_already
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
        return codes + ["table_damaged", "game_missing"] * (TABLE_PATH in self.path)
