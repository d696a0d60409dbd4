"""Holds an answer to the schema, more strictly than a client would: a field that it omits is a fault."""

import json
import re
from functools import cache

import jsonschema_rs
from django.urls import resolve

from games.api.openapi import titles
from games.api.openapi.generator import document
from rules_engine import registry


def closed(schema):
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    closing = (
        {"additionalProperties": False} if schema.get("type") == "object" and schema.get("properties") else {}
    )
    return closing | {key: closed(value) for key, value in schema.items()}


@cache
def _schemas():
    return closed(document()["components"]["schemas"])


def _used_by(schema, found):
    for name in re.findall(r'"#/components/schemas/([^"/]+)', json.dumps(schema)):
        if name not in found:
            found[name] = _schemas()[name]
            _used_by(found[name], found)
    return found


def validator(schema):
    # Only the components that it uses, as it would spend most of its time reading the others.
    components = {"schemas": _used_by(schema, {})}
    return jsonschema_rs.Draft202012Validator({**schema, "components": components}, validate_formats=True)


@cache
def _answer_validator(path, method, status, media):
    return validator(_response(document()["paths"][path][method], status)["content"][media]["schema"])


def _response(operation, status):
    found = operation["responses"][status]
    return document()["components"]["responses"][found["$ref"].split("/")[-1]] if "$ref" in found else found


@cache
def component(name):
    return validator({"$ref": f"#/components/schemas/{name}"})


def template(route):
    """Django's `api/v1/tables/<id>/` as the schema spells it."""
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)


def check(answer):
    path = template(resolve(answer.request["PATH_INFO"]).route)
    method, status = answer.request["REQUEST_METHOD"].lower(), str(answer.status_code)
    operation = document()["paths"].get(path, {}).get(method)
    if operation is None:
        # `test_schema` sees to it that no real route is missing.
        return answer
    name = operation["operationId"]
    assert status in operation["responses"], f"{name} does not declare this: {status} {answer.content}"
    declared = _response(operation, status)
    for header, about in declared.get("headers", {}).items():
        assert header in answer or not about.get("required"), f"{name} gave no {header}"
    if "content" not in declared:
        assert not answer.content, f"{name} declares no body for {status}"
        return answer
    media = answer["Content-Type"].partition(";")[0]
    assert media in declared["content"], f"{name} does not declare {media}"
    if media.endswith("json"):
        body = answer.json()
        _answer_validator(path, method, status, media).validate(body)
        _check_own_types(body)
        if examples := declared["content"][media].get("examples"):
            assert body["code"] in examples, f"{name} does not declare the refusal {body['code']}"
    return answer


def _check_own_types(body):
    """The schema lets a table have any game's view. It must have its own game's."""
    if isinstance(body, dict) and body.get("view") and "rules" in body:
        game = registry.find(body["game"], body["rules"])
        component(titles.component(game, "View")).validate(body["view"])
        component(titles.component(game, "Options")).validate(body["options"])
