"""The public interface as lines of text. `python -m tests.interface FOLDER` writes them, to pin a new release."""

import dataclasses
import importlib
import inspect
import sys
import tempfile
from pathlib import Path

import gymnasium

import vehenv
from tests.shipped import RULESETS
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.server import create_app
from vehenv_app.table.storage import Storage

PACKAGES = ("vehenv", "vehenv_agents", "vehenv_training")


def _parameters(name, function):
    """A parameter's place is pinned only if it can be given by place."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        kind = each.kind.name.lower() + (f" {place}" if each.kind <= each.POSITIONAL_OR_KEYWORD else "")
        is_required = each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        yield f"{name}({each.name}) {kind}"
        default = "an object" if repr(each.default).startswith("<") else repr(each.default)
        yield f"{name}({each.name}) " + ("required" if is_required else f"defaults to {default}")


def _members(name, kind):
    own = [each for each in kind.__mro__ if each.__module__.startswith(PACKAGES)]
    if dataclasses.is_dataclass(kind):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(kind))
    for key in sorted({key for each in own for key in vars(each) if key == "__init__" or not key.startswith("_")}):
        yield f"{name}.{key}"
        member = getattr(kind, key)
        if (
            inspect.isroutine(member)
            and callable(member)
            and not (key == "__init__" and getattr(kind, "_is_protocol", False))
        ):
            yield from _parameters(f"{name}.{key}", member)


def signatures():
    for package in map(importlib.import_module, PACKAGES):
        for key in package.__all__:
            name, member = f"{package.__name__}.{key}", getattr(package, key)
            yield name
            yield from _members(name, member) if inspect.isclass(member) else _parameters(name, member)


def _fields(path, schema, schemas, is_request, within=()):
    """A schema's name is no part of the interface, so each is written out where it is used."""
    if reference := schema.get("$ref"):
        if reference not in within:
            yield from _fields(path, schemas[reference.rpartition("/")[2]], schemas, is_request, (*within, reference))
        return
    if "type" in schema:
        yield f"{path} {schema['type']}"
    inner = [(path, each) for each in schema.get("anyOf", ())]
    inner += [(f"{path}.{key}", each) for key, each in schema.get("properties", {}).items()]
    inner += [(f"{path}[]", schema[key]) for key in ("items", "additionalProperties") if type(schema.get(key)) is dict]
    for inner_path, each in inner:
        yield from _fields(inner_path, each, schemas, is_request, within)
    if is_request:
        yield from (f"{path}.{key} required" for key in schema.get("required", ()))


def routes():
    with tempfile.TemporaryDirectory() as folder:
        api = create_app(OpenGames(Storage(Path(folder)))).openapi()
    schemas = api["components"]["schemas"]
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            for each in route.get("parameters", ()):
                yield from _fields(f"{name} ?{each['name']}", each["schema"], schemas, is_request=True)
                yield from [f"{name} ?{each['name']} required"] * each["required"]
            bodies = {"body": route.get("requestBody", {})}
            bodies |= {
                status: each for status, each in route["responses"].items() if status[0] == "2" or status == "422"
            }
            for key, body in bodies.items():
                for media, content in body.get("content", {}).items():
                    yield f"{name} {key} {media}"
                    yield from _fields(f"{name} {key}", content["schema"], schemas, is_request=key == "body")


def spaces(ruleset, encounter, mode):
    env = gymnasium.make(f"vehenv/{ruleset.title()}-v0", encounter=encounter, actions=mode).unwrapped
    return f"{env.action_space}\n{', '.join(env.observation_names)}\n{', '.join(env.action_names)}\n"


def _largest(ruleset):
    return max(get_ruleset(ruleset).stock_encounters, key=lambda name: len(vehenv.load_encounter(name).ships))


def main(folder):
    (folder / "spaces").mkdir(parents=True)
    for describe in (signatures, routes):
        (folder / f"{describe.__name__}.txt").write_text("".join(f"{line}\n" for line in dict.fromkeys(describe())))
    for ruleset in RULESETS:
        cases = [(f"{ruleset}/duel", mode) for mode in ("menu", "seat", "joint")] + [(_largest(ruleset), "seat")]
        for encounter, mode in cases:
            path = folder / "spaces" / f"{encounter.replace('/', '-')}-{mode}.txt"
            path.write_text(spaces(ruleset, encounter, mode))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
