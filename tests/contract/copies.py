"""Refreshes docs/openapi.json. With --release, also promises clients what it now says."""

import argparse
import json
import sys
from pathlib import Path

import django
from drf_spectacular.settings import spectacular_settings

from tests.contract.breaking import breaking_changes

CURRENT = Path(__file__).resolve().parents[2] / "docs" / "openapi.json"
RELEASED = Path(__file__).with_name("released.json")

# Only at an event in person, which no program written for the release can have made.
ACCEPTED = ["Table.match may now be null"]


def generated():
    return spectacular_settings.DEFAULT_GENERATOR_CLASS().get_schema(public=True)


def as_text(document):
    """A line for each operation and component, so that a diff names what has changed."""
    return _spread(document, 1) + "\n"


def _spread(node, depth, levels=3):
    if not (isinstance(node, dict) and node and depth <= levels):
        return json.dumps(node)
    lines = (f"{'  ' * depth}{json.dumps(k)}: {_spread(v, depth + 1)}" for k, v in node.items())
    return "{\n" + ",\n".join(lines) + f"\n{'  ' * (depth - 1)}}}"


def refresh(document, *, release):
    """The breaking changes. While there are any, nothing is released."""
    CURRENT.write_text(as_text(document))
    found = breaking_changes(json.loads(RELEASED.read_text()), document)
    breaks = [each for each in found if each not in ACCEPTED]
    if release and not breaks:
        RELEASED.write_text(as_text(document))
    return breaks


if __name__ == "__main__":
    parser = argparse.ArgumentParser("scripts/openapi", description=__doc__)
    parser.add_argument("--release", action="store_true")
    release = parser.parse_args().release
    django.setup()
    if breaks := refresh(generated(), release=release):
        sys.exit("\n  ".join(["This would break released clients:", *breaks]))
