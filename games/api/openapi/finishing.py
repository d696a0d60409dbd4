"""The last pass over the schema: shared errors, examples, and what each tag is about."""

import inspect
from typing import Any

from games.api.openapi import examples
from games.api.openapi.generator import tag
from games.api.openapi.json_schema import Schema


def finish(result: Schema, generator: Any, **unused: Any) -> Schema:
    components = result["components"]
    components["responses"] = _share_errors(result["paths"])
    for name, example in examples.by_component().items():
        components["schemas"][name]["examples"] = [example]
    routes = [callback.cls for *_, callback in generator.endpoints]
    abouts = {tag(route): inspect.getdoc(inspect.getmodule(route)) or "" for route in routes}
    result["tags"] = [
        {"name": name, "description": about.partition("\n")[0]} for name, about in abouts.items()
    ]
    return result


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
