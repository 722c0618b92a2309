from django.urls import URLResolver, get_resolver


def all_routes(resolver=None, prefix="", namespace=""):
    """The whole path and name of each route on the site, and the route."""
    for each in (resolver or get_resolver()).url_patterns:
        path = f"{prefix}{each.pattern}"
        if isinstance(each, URLResolver):
            yield from all_routes(each, path, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield path, namespace + each.name if each.name else each.lookup_str, each
