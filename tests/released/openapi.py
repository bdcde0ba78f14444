"""What a later OpenAPI document takes away from a program that was written against an earlier."""

INPUT, ANSWER = "input", "answer"
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
# Whether one pattern takes all that another does is not worked out, so any new one counts.
DEMANDS = ("pattern", "format", "multipleOf", "uniqueItems", "propertyNames", "not")


def breaks(old, new):
    """A line for each break. Additions are none."""
    return sorted(set(_Comparison(old, new).documents()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.compared = {}

    def documents(self):
        for path, methods in self.old["paths"].items():
            if path not in self.new["paths"]:
                yield f"{path}: the route is gone"
                continue
            for method, operation in methods.items():
                where = f"{method.upper()} {path}"
                if later := self.new["paths"][path].get(method):
                    yield from self.operations(operation, later, where)
                else:
                    yield f"{where}: the method is gone"
        for kind, named in self.old["components"].items():
            for name in named.keys() - self.new["components"].get(kind, {}).keys():
                yield f"{name}: the component is gone"

    def operations(self, old, new, where):
        if old["operationId"] != new.get("operationId"):
            yield f"{where}: the operationId has changed"
        ways_in = new.get("security") or [{}]
        if {} not in ways_in and any(way not in ways_in for way in old.get("security") or [{}]):
            yield f"{where}: it needs other credentials"
        yield from self.parameters(_parameters(old), _parameters(new), where)
        body, later = old.get("requestBody", {}), new.get("requestBody", {})
        if later.get("required") and not body.get("required"):
            yield f"{where}: the body has become required"
        yield from self.contents(body, later, INPUT, f"{where} body")
        for status, answer in old["responses"].items():
            if later := new["responses"].get(status):
                yield from self.contents(answer, later, ANSWER, f"{where} {status}")
            else:
                yield f"{where}: the status {status} is gone"

    def parameters(self, old, new, where):
        for name in old.keys() - new.keys():
            yield f"{where}: the parameter {name} is gone"
        for name, parameter in new.items():
            if parameter.get("required") and not old.get(name, {}).get("required"):
                yield f"{where}: the parameter {name} has become required"
            if name in old:
                schemas = old[name]["schema"], parameter["schema"]
                yield from self.schemas(*schemas, INPUT, f"{where} {name}")

    def contents(self, old, new, way, where):
        for media, content in old.get("content", {}).items():
            if (later := new.get("content", {}).get(media)) is None:
                yield f"{where}: {media} is gone"
            else:
                yield from self.schemas(content.get("schema"), later.get("schema"), way, where)

    def schemas(self, old, new, way, where):
        """Every schema is taken as a union, most often of one member."""
        old, new = (each if isinstance(each, dict) else {} for each in (old, new))
        if way == INPUT and "default" in old and not _keeps(old["default"], new.get("default")):
            yield f"{where}: the default has changed"
        members, later = _members(old, self.old), _members(new, self.new)
        types, later_types = ({s.get("type") for _name, s in each} for each in (members, later))
        if way == ANSWER and None not in types and later_types - types:
            yield f"{where}: the type has changed"
        # Members of one shape are told apart only by their names.
        by_name = sum(name is not None for name, _schema in members) > 1
        for name, schema in members:
            rivals = [
                (other, rival)
                for other, rival in later
                if _may_stand_for(rival, schema, way) and not (by_name and name and other != name)
            ]
            if rivals:
                tried = (self.members((name, schema), rival, way, where) for rival in rivals)
                yield from min(tried, key=len)
            elif len(members) > 1:
                yield f"{where}: the union member {name or schema.get('type')} is gone"
            else:
                yield f"{where}: the type has changed"

    def members(self, old, new, way, where):
        (name, schema), (later_name, later) = old, new
        if not (name and later_name):
            return list(self.shapes(schema, later, way, where))
        key = name, later_name, way
        if key not in self.compared:
            self.compared[key] = []  # A component may hold itself.
            self.compared[key] = list(self.shapes(schema, later, way, name))
        return self.compared[key]

    def shapes(self, old, new, way, where):
        values, later_values = _values(old), _values(new)
        if later_values is not None:
            if values is None and way == INPUT:
                yield f"{where}: it is now limited to {later_values}"
            for value in values or []:
                if value not in later_values:
                    yield f"{where}: the value {value!r} is gone"
        if way == INPUT:
            yield from (f"{where}: {limit} has tightened" for limit in _tightened(old, new))
        elif "format" in old and old["format"] != new.get("format"):
            yield f"{where}: the format has changed"
        yield from self.fields(old, new, way, where)
        for part in ("items", "additionalProperties"):
            had, has = old.get(part, True), new.get(part, True)
            if had is not False and has is False:
                yield f"{where}: {part} has tightened"
            elif isinstance(had, dict) or (way == INPUT and had and isinstance(has, dict)):
                yield from self.schemas(had, has, way, f"{where}[]")
        for part in ("allOf", "prefixItems", "patternProperties"):
            had, has = _keyed(old.get(part, {})), _keyed(new.get(part, {}))
            for key in had:
                yield from self.schemas(had[key], has.get(key), way, f"{where}[{key}]")
            if way == INPUT and has.keys() - had.keys():
                yield f"{where}: {part} has tightened"

    def fields(self, old, new, way, where):
        later = new.get("properties", {})
        for name, schema in old.get("properties", {}).items():
            if name in later:
                yield from self.schemas(schema, later[name], way, f"{where}.{name}")
            else:
                yield f"{where}.{name}: the field is gone"
        required, later_required = set(old.get("required", [])), set(new.get("required", []))
        if way == INPUT:
            for name in later_required - required:
                yield f"{where}.{name}: the field has become required"
        else:
            for name in (required - later_required) & later.keys():
                yield f"{where}.{name}: the field is no longer always present"


def _parameters(operation):
    return {f"{each['name']} in {each['in']}": each for each in operation.get("parameters", [])}


def _members(schema, document, name=None):
    """(component's name or None, schema) of each alternative, with what stood beside it."""
    rest = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf")}
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        narrowing = rest.keys() - {"default", "description", "title"}
        whole = document["components"]["schemas"].get(name, {}) | rest
        return _members(whole, document, None if narrowing else name)
    if union := schema.get("anyOf") or schema.get("oneOf"):
        return [member for each in union for member in _members(rest | each, document)]
    if isinstance(schema.get("type"), list):
        return [(None, schema | {"type": each}) for each in schema["type"]]
    return [(name, schema)]


def _may_stand_for(new, old, way):
    had, has = old.get("type"), new.get("type")
    return had == has or (way == INPUT and (has is None or (had, has) == ("integer", "number")))


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _keyed(parts):
    return parts if isinstance(parts, dict) else dict(enumerate(parts))


def _tightened(old, new):
    for limit in new.keys() & {*FLOORS, *CEILINGS, *DEMANDS}:
        if (
            limit not in old
            or (limit in FLOORS and new[limit] > old[limit])
            or (limit in CEILINGS and new[limit] < old[limit])
            or (limit in DEMANDS and new[limit] != old[limit])
        ):
            yield limit


def _keeps(old, new):
    """A default that is an object may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and _keeps(value, new[name]) for name, value in old.items())
    return old == new
