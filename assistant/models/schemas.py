"""The JSON schema that constrains a reply."""

from typing import Any

from pydantic import BaseModel

_ANNOTATIONS = ("title", "default", "discriminator")


def schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    """Flat and bare, which is what grammar-constrained decoders handle best."""
    schema = shape.model_json_schema()
    definitions = schema.pop("$defs", {})

    def plain(node: Any) -> Any:
        if isinstance(node, list):
            return [plain(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return plain(definitions[node["$ref"].rpartition("/")[2]])
        kept = {key.replace("oneOf", "anyOf"): value for key, value in node.items() if key not in _ANNOTATIONS}
        named = {name: plain(part) for name, part in kept.get("properties", {}).items()}
        return {key: named if key == "properties" else plain(value) for key, value in kept.items()}

    return dict(plain(schema))
