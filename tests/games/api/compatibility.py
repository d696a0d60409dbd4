"""Finds the changes between two OpenAPI schemas that would break a client written for the older one."""

# Clients are told to expect new games and new types of event, so these fields may gain values.
GROWING = {"game", "slug", "view", "views", "options", "events", "type", "types", "scopes"}
# The direction in which each bound loosens.
BOUNDS = {"minimum": -1, "minLength": -1, "minItems": -1, "maximum": 1, "maxLength": 1, "maxItems": 1}


def breaks(old, new):
    found = []
    for path, methods in old["paths"].items():
        for method, operation in methods.items():
            successor = new["paths"].get(path, {}).get(method)
            faults = _operation(old, new, operation, successor) if successor else ["is gone"]
            found += [f"{method.upper()} {path} {fault}" for fault in faults]
    # Generated clients name their classes after these.
    renamed = old["components"]["schemas"].keys() - new["components"]["schemas"].keys()
    return found + [f"the component {name} is gone" for name in sorted(renamed)]


def _operation(old_root, new_root, old, new):
    requests, answers = _Types(old_root, new_root, answer=False), _Types(old_root, new_root, answer=True)
    if old["operationId"] != new["operationId"]:
        yield "has a new operationId"
    if any(way not in new["security"] for way in old["security"]):
        yield "needs another scope"
    yield from _parameters(requests, old.get("parameters", []), new.get("parameters", []))
    was, now = old.get("requestBody", {}), new.get("requestBody", {})
    if now.get("required") and not was.get("required"):
        yield "now needs a body"
    yield from _content(requests, was, now, "body")
    for status, response in old["responses"].items():
        if status not in new["responses"]:
            yield f"no longer answers {status}"
            continue
        was, now = _followed(old_root, response), _followed(new_root, new["responses"][status])
        yield from _content(answers, was, now, status)
        yield from (
            f"{status} lost the header {name}"
            for name in was.get("headers", {}).keys() - now.get("headers", {}).keys()
        )
        yield from (f"{status} lost the code {code}" for code in _codes(was) - _codes(now))


def _parameters(types, old, new):
    was, now = ({f"{one['in']} {one['name']}": one for one in listed} for listed in (old, new))
    yield from (f"{name} is gone" for name in was.keys() - now.keys())
    for name, parameter in now.items():
        if parameter.get("required") and not was.get(name, {}).get("required"):
            yield f"{name} is now required"
        if name in was:
            yield from types.faults(was[name]["schema"], parameter["schema"], name)


def _content(types, old, new, where):
    for media, content in old.get("content", {}).items():
        if media in new.get("content", {}):
            yield from types.faults(content["schema"], new["content"][media]["schema"], where)
        else:
            yield f"{where} is no longer {media}"


def _codes(response):
    return response.get("content", {}).get("application/problem+json", {}).get("examples", {}).keys()


def _followed(root, node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return _followed(root, root["components"][kind][name])


def _branches(root, schema):
    """A schema as its alternatives, each of one type."""
    schema = _followed(root, schema)
    assert len(schema.get("allOf", ())) <= 1, "An intersection cannot be compared."
    if parts := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return [branch for part in parts for branch in _branches(root, part)]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": kind} for kind in schema["type"]]
    return [schema]


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


class _Types:
    """A request's type may only widen. An answer's may only narrow, but for new fields."""

    def __init__(self, old_root, new_root, answer):
        self.old_root, self.new_root, self.answer = old_root, new_root, answer

    def faults(self, old, new, where):
        olds, news = _branches(self.old_root, old), _branches(self.new_root, new)
        kept = [self._closest([(was, now) for now in news], where) for was in olds]
        growing = self._growing(where)
        if self.answer:
            added = [now for now in news if not (growing and now.get("type") == "object")]
            kept = (kept if growing else []) + [
                self._closest([(was, now) for was in olds], where) for now in added
            ]
        return list(dict.fromkeys(fault for faults in kept for fault in faults))

    def _closest(self, pairs, where):
        """The faults of the pair that has fewest. Pairs that are alike on the surface go first, for speed."""
        tried = []
        for was, now in sorted(pairs, key=lambda pair: pair[0] != pair[1]):
            tried.append(list(self._branch(was, now, where)))
            if not tried[-1]:
                break
        return min(tried, key=len)

    @staticmethod
    def _growing(where):
        return where.removesuffix("[]").rpartition(".")[2] in GROWING

    def _branch(self, old, new, where):
        written, read = (new, old) if self.answer else (old, new)
        for key in ("type", "format", "pattern"):
            if key in read and read[key] != written.get(key):
                yield f"{where} has a new {key}"
                return
        yield from self._scalar(old, new, where)
        if "items" in old:
            yield from self.faults(old["items"], new.get("items", {}), f"{where}[]")
        if isinstance(old.get("additionalProperties"), dict) and "additionalProperties" in new:
            yield from self.faults(old["additionalProperties"], new["additionalProperties"], f"{where}.*")
        was, now = old.get("properties", {}), new.get("properties", {})
        for name in sorted(set(read.get("required", ())) - set(written.get("required", ()))):
            yield f"{where}.{name} {'may now be missing' if self.answer else 'is now required'}"
        for name, field in was.items():
            yield from (
                self.faults(field, now[name], f"{where}.{name}")
                if name in now
                else [f"{where}.{name} is gone"]
            )

    def _scalar(self, old, new, where):
        was, now = _values(old), _values(new)
        if now and (not was or set(was) - set(now)) and (was or not self.answer):
            yield f"{where} has lost a value"
        if self.answer and was and (not now or (set(now) - set(was) and not self._growing(where))):
            yield f"{where} has a new value"
        if self.answer:
            return
        if "default" in old and new.get("default") != old["default"]:
            yield f"{where} has a new default"
        if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
            yield f"{where} now refuses unknown fields"
        for key, sign in BOUNDS.items():
            if key in new and (key not in old or sign * new[key] < sign * old[key]):
                yield f"{where} has a tighter {key}"
