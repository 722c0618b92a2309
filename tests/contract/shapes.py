"""How a change to one JSON Schema would break a client that sends it, or reads it."""

from math import inf

SENT, READ = "sent", "read"
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def resolved(document, node):
    while "$ref" in node:
        _, section, name = node["$ref"].rsplit("/", 2)
        node = document["components"][section][name]
    return node


class Comparison:
    def __init__(self, old_document, new_document, use):
        self.old_document, self.new_document, self.use = old_document, new_document, use
        self._under_way = []  # a schema may contain itself

    def breaks(self, old, new, where):
        if (old, new) in self._under_way:
            return []
        self._under_way.append((old, new))
        olds, news = _variants(self.old_document, old), _variants(self.new_document, new)
        compare = self._sent_variants if self.use == SENT else self._read_variants
        found = list(compare(olds, news, where))
        self._under_way.pop()
        return found

    def _sent_variants(self, olds, news, where):
        for old in olds:
            outcomes = [list(self._sent(old, new, where)) for new in _holders(old, news)]
            yield from min(outcomes, key=len, default=[f"{where} no longer takes {_label(old)}"])

    def _read_variants(self, olds, news, where):
        old_names, new_names = ({each.get("name") for each in side} for side in (olds, news))
        for old in olds:
            if old.get("tagged") and old["name"] not in new_names:
                yield f"{where} is never {old['name']} now"
        is_tagged = any(old.get("tagged") for old in olds)
        for new in news:
            if is_tagged and new.get("tagged") and new["name"] not in old_names:
                continue  # clients ignore the kinds that they do not know
            outcomes = [list(self._read(old, new, where)) for old in _holders(new, olds)]
            yield from min(outcomes, key=len, default=[f"{where} may now be {_label(new)}"])

    def _sent(self, old, new, where):
        if _words(new) is not None:
            for word in _words(old) or ["any value"]:
                if word not in _words(new):
                    yield f"{where} no longer takes {word}"
        narrowed = [
            *(key for key in _FLOORS if new.get(key, -inf) > old.get(key, -inf)),
            *(key for key in _CEILINGS if new.get(key, inf) < old.get(key, inf)),
            *(
                key
                for key in ("pattern", "format", "multipleOf", "uniqueItems")
                if key in new and new[key] != old.get(key)
            ),
        ]
        yield from (f"{where} has a narrower {key}" for key in narrowed)
        if "default" in old and new.get("default") != old["default"]:
            yield f"{where} has another default"
        if new.get("additionalProperties") is False and old.get("additionalProperties", 1) != 0:
            yield f"{where} no longer takes unknown fields"
        for name in set(new.get("required", ())) - set(old.get("required", ())):
            yield f"{old.get('name', where)}.{name} is now required"
        yield from self._inner(old, new, where)

    def _read(self, old, new, where):
        # An enum may grow, but a constant is what a client tells shapes apart by.
        if "const" in old and _words(new) != _words(old):
            yield f"{where} is no longer {old['const']}"
        if "format" in old and new.get("format") != old["format"]:
            yield f"{where} is no longer a {old['format']}"
        for name in set(old.get("required", ())) - set(new.get("required", ())):
            if name in new.get("properties", ()):
                yield f"{old.get('name', where)}.{name} is now optional"
        yield from self._inner(old, new, where)

    def _inner(self, old, new, where):
        where = old.get("name", where)
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", ()):
                yield from self.breaks(field, new["properties"][name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
        for key in ("items", "additionalProperties"):
            inner = [side.get(key, {}) for side in (old, new)]
            if any(inner) and all(isinstance(each, dict) for each in inner):
                yield from self.breaks(*inner, f"{where}[]")


def _variants(document, schema):
    """The alternatives that a schema allows, each with one type and no reference."""
    rest = dict(schema)
    if link := rest.pop("$ref", None):
        options = [{**resolved(document, {"$ref": link}), "name": link.rpartition("/")[2]}]
    elif "allOf" in rest:
        [only] = rest.pop("allOf")  # an intersection must fail here, rather than pass unread
        options = [only]
    elif options := rest.pop("oneOf", None) or rest.pop("anyOf", None):
        rest.pop("name", None)
        if rest.pop("discriminator", None):
            rest["tagged"] = True
    elif isinstance(rest.get("type"), list):
        options = [{"type": kind} for kind in rest.pop("type")]
    else:
        return [rest]
    return [variant for option in options for variant in _variants(document, option | rest)]


def _holders(variant, others):
    """Those of the others whose type has room for this one: its namesake, if it has one."""
    kind = variant.get("type")
    kinds = (kind, None, "number") if kind == "integer" else (kind, None)
    fitting = [other for other in others if other.get("type") in kinds]
    namesakes = [other for other in fitting if other.get("name") == variant.get("name")]
    return namesakes if namesakes or variant.get("tagged") else fitting


def _words(variant):
    return [variant["const"]] if "const" in variant else variant.get("enum")


def _label(variant):
    return variant.get("name") or variant.get("type", "anything")
