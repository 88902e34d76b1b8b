"""The table's OpenAPI document as TypeScript, against which `tsc` checks the page."""

import json

from vehenv_app.table.server import create_app

HEADING = """\
// What the table's server takes and gives. `make regenerate` writes this from its OpenAPI document.

export as namespace Server;
"""
SIMPLE = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def name_of(reference):
    return "".join(filter(str.isalnum, reference.rpartition("/")[2]))


def fields(schema):
    required = schema.get("required", ())
    return [f"{key}{'?' * (key not in required)}: {type_of(each)};" for key, each in schema["properties"].items()]


def type_of(schema):
    match schema:
        case {"$ref": reference}:
            return name_of(reference)
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(map(type_of, choices)))
        case {"prefixItems": items}:
            return f"[{', '.join(map(type_of, items))}]"
        case {"items": item}:
            return f"({type_of(item)})[]" if "|" in type_of(item) else f"{type_of(item)}[]"
        case {"properties": _}:
            return f"{{ {' '.join(fields(schema))} }}"
        case {"type": "object"}:
            return f"Record<string, {type_of(schema.get('additionalProperties'))}>"
        case {"type": kind}:
            return SIMPLE[kind]
    return "any"


def interface(name, lines):
    return f"export interface {name} {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def declaration(name, schema):
    return interface(name, fields(schema)) if "properties" in schema else f"export type {name} = {type_of(schema)};\n"


def content(part):
    return type_of(part.get("content", {}).get("application/json", {}).get("schema"))


def routes(api, method):
    for path, methods in api["paths"].items():
        if path.startswith("/api/") and (route := methods.get(method)):
            given = route.get("parameters", ())
            parameters = {
                "properties": {each["name"]: each["schema"] for each in given},
                "required": [each["name"] for each in given if each["required"]],
            }
            answer = next(each for status, each in route["responses"].items() if status.startswith("2"))
            parts = [f"parameters: {type_of(parameters) if given else 'undefined'};", f"answer: {content(answer)};"]
            parts += [f"body: {content(route.get('requestBody', {}))};"] * (method == "post")
            yield f'"{path.removeprefix("/api/")}": {{ {" ".join(parts)} }};'


def page_types():
    api = create_app(None).openapi()
    shapes = [declaration(name_of(name), schema) for name, schema in api["components"]["schemas"].items()]
    return "\n".join([HEADING, interface("Gets", routes(api, "get")), interface("Posts", routes(api, "post")), *shapes])
