"""Lists the public Python names of this version, and finds those of a release that no longer work."""

import ast
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

PACKAGES = ("config", "accounts", "games", "rules_engine")
Parameter = inspect.Parameter
VARIABLE = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def listing():
    """Each name, as "module:Class.method", with its parameters if it can be called."""
    found = {}
    for package in map(import_module, PACKAGES):
        below = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in [package, *(import_module(m.name) for m in below if ".migrations" not in m.name)]:
            for name in _defined(ast.parse(Path(module.__file__).read_text()).body):
                found[f"{module.__name__}:{name}"] = parameters(
                    pkgutil.resolve_name(f"{module.__name__}:{name}")
                )
    return found


def _defined(body, in_class=False):
    for node in body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [target.id for target in targets if isinstance(target, ast.Name) and node.value]
            yield from (name for name in names if name.isupper() and name[0] != "_")
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) and node.name[0] != "_":
            if isinstance(node, ast.ClassDef) and in_class and node.name == "Meta":
                continue
            yield node.name
            if isinstance(node, ast.ClassDef):
                yield from (f"{node.name}.{name}" for name in _defined(node.body, in_class=True))


def parameters(thing):
    """Such as "a, b=, *, c, **rest", where "=" marks a default. None for what is no function or class."""
    if inspect.isclass(thing):
        # A library's constructor may differ between its versions.
        if not (getattr(thing.__init__, "__module__", "").startswith(PACKAGES) or "_fields" in vars(thing)):
            return None
    elif not callable(thing):
        return None
    signature = inspect.signature(thing)
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("=Ellipsis", "=")


def broken(name, released):
    """Why a program that uses this name, with the released parameters, would now fail; or None."""
    try:
        thing = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return "is gone"
    if released is None or (now := parameters(thing)) == released:
        return None
    if now is not None and _accepts(_signature(now), _signature(released)):
        return None
    return f"took ({released}) and takes ({now})"


def _signature(text):
    return inspect.signature(eval(f"lambda {text.replace('=', '=...')}: None"))


def _accepts(now, released):
    old = list(released.parameters.values())
    if any(one.kind in VARIABLE and one.kind not in {p.kind for p in now.parameters.values()} for one in old):
        return False
    named = [one for one in old if one.kind not in VARIABLE]
    for given in (named, [one for one in named if one.default is one.empty]):
        for positional in (BY_POSITION, BY_POSITION[:1]):
            args = [one.name for one in given if one.kind in positional]
            try:
                bound = now.bind(*args, **{one.name: one.name for one in given if one.name not in args})
            except TypeError:
                return False
            if any(isinstance(value, str) and value != name for name, value in bound.arguments.items()):
                return False
    return True
