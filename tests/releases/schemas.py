"""A JSON schema as a flat table of fields, and what a client would notice between two such tables."""

_FLOORS, _CEILINGS = ("minimum", "minLength"), ("maximum", "maxLength")


def fields_of(schema, document, path="", required=True):
    """Each value by its path, such as ".review.values[].field". `$ref`s point into `document`."""
    field = {"types": [], "required": required}
    fields = {path: field}
    for variant in schema.get("anyOf", [schema]):
        variant = _resolved(variant, document)
        field["types"].append(variant.get("type", "any"))
        field |= {name: variant[name] for name in ("enum", *_FLOORS, *_CEILINGS) if name in variant}
        for name, member in variant.get("properties", {}).items():
            fields |= fields_of(member, document, f"{path}.{name}", name in variant.get("required", ()))
        for each in (
            variant.get("items"),
            variant.get("additionalProperties"),
            *variant.get("patternProperties", {}).values(),
        ):
            if isinstance(each, dict):
                fields |= fields_of(each, document, f"{path}[]", required=False)
    if "default" in schema:
        field["default"] = schema["default"]
    return fields


def no_longer_taken(then, now):
    """The fields in which a request of old would be refused, or mean something else."""
    changed = [path for path, old in then.items() if path not in now or not _takes_as_much(old, now[path])]
    needed = [
        path for path, new in now.items() if new["required"] and path not in then and path.rpartition(".")[0] in then
    ]
    return changed + needed


def no_longer_given(then, now):
    """The fields that a client of old would miss in a reply, or could not read."""
    return [path for path, old in then.items() if path not in now or not _gives_the_same(old, now[path])]


def _takes_as_much(old, new):
    return (
        set(old["types"]) <= set(new["types"])
        and old["required"] >= new["required"]
        and old.get("default") in (None, new.get("default"))
        and ("enum" not in new or set() < set(old.get("enum", ())) <= set(new["enum"]))
        and all(name in old and new[name] <= old[name] for name in _FLOORS if name in new)
        and all(name in old and new[name] >= old[name] for name in _CEILINGS if name in new)
    )


def _gives_the_same(old, new):
    return (
        set(new["types"]) <= set(old["types"])
        and new["required"] >= old["required"]
        and set(old.get("enum", ())) <= set(new.get("enum", ()))
    )


def _resolved(schema, document):
    if "$ref" not in schema:
        return schema
    for key in schema["$ref"].split("/")[1:]:
        document = document[key]
    return document
