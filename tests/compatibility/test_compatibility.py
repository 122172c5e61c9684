"""What users rely on: a line of surface.txt may only gain optional arguments, and a stored file is never rewritten."""

from pathlib import Path

import pytest

import exactgames as eg
from exactgames.cli import main
from tests.checker.test_mutations import KINDS
from tests.compatibility.surface import PINNED, surface

STORED = Path(__file__).with_name("certificates")


def test_the_public_surface_is_the_pinned_one():
    assert surface() == PINNED.read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", main.commands)
def test_each_help_has_an_example(name):
    assert f"exactgames {name}" in main.commands[name].help


@pytest.mark.parametrize("path", sorted(STORED.glob("*.json")), ids=lambda path: path.stem)
def test_a_stored_certificate_verifies(path):
    assert eg.verify(path.read_bytes()).claims


def test_each_kind_of_certificate_is_stored():
    assert {"-".join(kind.replace("'s", "").split()) for kind in KINDS} <= {path.stem for path in STORED.iterdir()}
