"""drf-spectacular's postprocessing hook: corrects inputs, shares errors, and adds examples and tags."""

import inspect
from typing import Any

from games.api.openapi import examples
from games.api.openapi.generator import tag
from games.api.openapi.json_schema import Schema
from games.api.request_serializers import CLOSED


def finish(result: Schema, generator: Any, **unused: Any) -> Schema:
    components = result["components"]
    _correct_inputs(result)
    components["responses"] = _share_errors(result["paths"])
    for name, example in examples.by_component().items():
        components["schemas"][name]["examples"] = [example]
    routes = [callback.cls for *_, callback in generator.endpoints]
    abouts = {tag(route): inspect.getdoc(inspect.getmodule(route)) or "" for route in routes}
    result["tags"] = [
        {"name": name, "description": about.partition("\n")[0]} for name, about in abouts.items()
    ]
    return result


def _correct_inputs(result: Schema) -> None:
    """Says which bodies refuse unknown fields, and removes defaults that are the empty string."""
    operations = [operation for path in result["paths"].values() for operation in path.values()]
    fields = [
        parameter["schema"] for operation in operations for parameter in operation.get("parameters", [])
    ]
    for schema in result["components"]["schemas"].values():
        fields += schema.get("properties", {}).values()
        if schema.pop(CLOSED, False):
            schema["additionalProperties"] = False
    for field in fields:
        # An empty default stands for "left out", and is often not a value that may be sent.
        if field.get("default") == "":
            del field["default"]


def _share_errors(paths: Schema) -> Schema:
    """Replaces each error by a reference, and returns what they refer to."""
    shared = {}
    for responses in (operation["responses"] for path in paths.values() for operation in path.values()):
        for status, response in responses.items():
            if int(status) >= 400:
                name = "".join(filter(str.isalpha, response["description"].title()))
                shared[name] = response
                responses[status] = {"$ref": f"#/components/responses/{name}"}
    return dict(sorted(shared.items()))
