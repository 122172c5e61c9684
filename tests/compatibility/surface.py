"""Lists the public names, signatures and flags. After adding to them, run `python -m tests.compatibility.surface`."""

import inspect
from pathlib import Path

import click

import exactgames as eg
import exactgames.testing
from exactgames.cli import main

PINNED = Path(__file__).with_name("surface.txt")
CONSTRUCTORS = {"MatrixGame", "TreeGame", "StagedGame", "Move", "Chance", "Next", "Simultaneous"}


def signature(function):
    """Without annotations, which no caller depends on."""
    found = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name[0] != "_"]
    return str(found.replace(parameters=parameters, return_annotation=found.empty))


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("exactgames")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(name for name in names if name[0] != "_"):
        member = getattr(kind, name, None)
        yield f".{name}{signature(member) if inspect.isfunction(member) or inspect.ismethod(member) else ''}"


def names():
    for module in eg, eg.catalog, exactgames.testing:
        for name in sorted(module.__all__):
            thing, full = getattr(module, name), f"{module.__name__}.{name}"
            is_built_by_users = name in CONSTRUCTORS
            yield full + (signature(thing) if inspect.isfunction(thing) or is_built_by_users else "")
            yield from (full + member for member in (members(thing) if inspect.isclass(thing) else ()))


def flags():
    for name, command in sorted(main.commands.items()):
        for parameter in command.params:
            choices = parameter.type.choices if isinstance(parameter.type, click.Choice) else [""]
            words = parameter.opts if isinstance(parameter, click.Option) else [parameter.name.upper()]
            yield from (f"{name} {word} {choice}".strip() for word in words for choice in choices)


def surface():
    return [*names(), *flags()]


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", "utf-8")
