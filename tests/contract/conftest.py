def pytest_itemcollected(item):
    """Under pytest 9.2 Schemathesis gives every route one id, and xdist then runs only one."""
    route = item.name.partition("[")[2].removesuffix("]")
    if route and "[" not in item.nodeid:
        item._id = item.id.with_params(route)
