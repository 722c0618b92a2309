"""What in a new OpenAPI document would break a client written against an old one."""

from tests.contract.shapes import READ, SENT, Comparison, resolved


def breaking_changes(old, new):
    return sorted(set(_Documents(old, new).breaks()))


class _Documents:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.sent, self.read = Comparison(old, new, SENT), Comparison(old, new, READ)

    def breaks(self):
        # Generated clients take their class names from these.
        for name in self.old["components"]["schemas"].keys() - self.new["components"]["schemas"]:
            yield f"The component {name} is gone"
        for path, operations in self.old["paths"].items():
            for method, was in operations.items():
                where = f"{method.upper()} {path}"
                if now := self.new["paths"].get(path, {}).get(method):
                    yield from self._access(was, now, where)
                    yield from self._request(was, now, where)
                    yield from self._answers(was, now, where)
                else:
                    yield f"{where} is gone"
        for path, was in self.old["x-sockets"].items():
            if now := self.new["x-sockets"].get(path):
                yield from self.sent.breaks(was["client"], now["client"], path)
                yield from self.read.breaks(was["server"], now["server"], path)
            else:
                yield f"{path} is gone"

    def _access(self, was, now, where):
        if was.get("operationId") != now.get("operationId"):
            yield f"{where} has another operationId"
        for held in was.get("security", [{}]):
            if not any(_suffices(held, needed) for needed in now.get("security", [{}])):
                yield f"{where} is no longer open to {held or 'visitors'}"

    def _request(self, was, now, where):
        olds, news = _parameters(self.old, was), _parameters(self.new, now)
        for name in olds.keys() - news:
            yield f"{where}: {name} is gone"
        for name, new in news.items():
            if new.get("required") and not olds.get(name, {}).get("required"):
                yield f"{where}: {name} is now required"
            if name in olds:
                yield from self.sent.breaks(olds[name]["schema"], new["schema"], f"{where}: {name}")
        old, new = was.get("requestBody", {}), now.get("requestBody", {})
        if new.get("required") and not old.get("required"):
            yield f"{where}: a body is now required"
        yield from _content(self.sent, old, new, f"{where}: body")

    def _answers(self, was, now, where):
        for status, answer in was["responses"].items():
            if status in now["responses"]:
                old, new = resolved(self.old, answer), resolved(self.new, now["responses"][status])
                yield from _content(self.read, old, new, f"{where}: {status}")
                for header in old.get("headers", {}).keys() - new.get("headers", {}):
                    yield f"{where}: {status} has lost the header {header}"
            elif status < "400":
                yield f"{where}: {status} is gone"


def _content(comparison, old, new, where):
    for media_type, was in old.get("content", {}).items():
        if now := new.get("content", {}).get(media_type):
            yield from comparison.breaks(was["schema"], now["schema"], where)
        else:
            yield f"{where} is no longer {media_type}"


def _parameters(document, operation):
    parameters = (resolved(document, each) for each in operation.get("parameters", ()))
    return {f"{each['in']} {each['name']}": each for each in parameters}


def _suffices(held, needed):
    return all(name in held and set(scopes) <= set(held[name]) for name, scopes in needed.items())
