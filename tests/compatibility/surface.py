"""Lists the public names, signatures, flags and JSON keys. `python -m tests.compatibility.surface` pins additions."""

import inspect
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner

import exactgames as eg
from exactgames.cli import main
from exactgames.finite.constraint import Constraint
from exactgames.finite.vertices import Vertices
from exactgames.kinds.bitree.perfection import Profile
from exactgames.kinds.continuous.phases.phase import Phase
from exactgames.kinds.continuous.piecewise_solution import ContinuousPiece, InPieces
from exactgames.kinds.continuous.strategies import Stretch
from exactgames.kinds.staged.solution import Stage
from exactgames.kinds.staged.walking import StageEntry, StageRules
from exactgames.kinds.tree.perfect import PerfectTreeEvaluation
from exactgames.kinds.tree.rules import Player, Table
from exactgames.kinds.tree.walking import TreeNode
from exactgames.report import Reportable
from exactgames.teaching.exercises.exercises import Exercise
from exactgames.teaching.grading.auditing import Finding
from exactgames.teaching.grading.grades import Mistake, Pending, Score, Wrong

PINNED = Path(__file__).with_name("surface.txt")
CONSTRUCTORS = {
    "MatrixGame",
    "TreeGame",
    "GeneralSumTree",
    "StagedGame",
    "SizedGame",
    "InfiniteGame",
    "SquareGame",
    "BimatrixGame",
    "Move",
    "Chance",
    "Next",
    "Simultaneous",
}
PRINTING = {"text", "markdown", "latex", "html", "json"}

# Users get hold of these without importing them, so only their members are public.
UNNAMED = {
    "constraint": Constraint,
    "continuous piece": ContinuousPiece,
    "continuous symbolic solution": InPieces,
    "exercise": Exercise,
    "finding": Finding,
    "mistake": Mistake,
    "pending answer": Pending,
    "perfect tree": PerfectTreeEvaluation,
    "phase": Phase,
    "player": Player,
    "profile": Profile,
    "score": Score,
    "stage": Stage,
    "stage entry": StageEntry,
    "stage rules": StageRules,
    "stretch": Stretch,
    "table": Table,
    "tree node": TreeNode,
    "vertices": Vertices,
    "wrong answer": Wrong,
}

STORED = Path(__file__).parent
JSON_COMMANDS = {
    "solve matrix": ["solve", "morra", "--all", "--pure"],
    "solve tree": ["solve", "endgame", "--all", "--pure"],
    "solve parameter": ["solve", "t 0; 0 1", "--assume", "t > 0"],
    "solve staged": ["solve", "guess-it", "mine=1", "theirs=1"],
    "solve continuous": ["solve", "von-neumann-poker", "bet=2", "--all"],
    "solve table": ["solve", "foxholes", "n=2..3"],
    "solve every size": ["solve", f"{STORED}/games/sizes.game"],
    "solve recursion": ["solve", f"{STORED}/games/recursion.game"],
    "solve infinite": ["solve", f"{STORED}/games/without-end.game"],
    "solve square": ["solve", "silent-duel"],
    "solve square without a value": ["solve", "sion-wolfe"],
    "equilibria": ["equilibria", "chicken", "--dominance", "strict", "--safety", "--pareto"],
    "equilibria pure": ["equilibria", "chicken", "--pure"],
    "respond": ["respond", "chicken", "--row", "uniform"],
    "rounds": ["explain", "ace-eight", "--method", "fictitious"],
    "publish": ["publish", f"{STORED}/books/book.toml", "-o", "FILE.book", "--format", "markdown"],
    "subgames": ["equilibria", "entry-deterrence", "--subgame-perfect"],
    "equilibria tree": ["equilibria", "entry-deterrence"],
    "verify": ["verify", f"{STORED}/certificates/matrix.json"],
    "check": ["check", "ace-eight", "--row", "5:1"],
    "grade": ["grade", f"{STORED}/classroom/assignment.toml", f"{STORED}/classroom/responses.csv", "-o", "FILE"],
    "audit": ["audit", f"{STORED}/classroom/answers.toml"],
    "explain": ["explain", "ace-eight"],
    "generate": ["generate"],
    "play": ["play", "ace-eight", "--simulate", "2"],
    "list": ["list"],
}
KEYED_BY_LABELS = {
    "strategy",
    "strategies",
    "vertices",
    "central",
    "pure",
    "values",
    "verdicts",
    "columns",
    "parameters",
    "values_when",
    "best_responses",
    "payoffs",
    "other_payoffs",
}


def signature(function):
    """Without annotations, which no caller depends on."""
    found = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name[0] != "_"]
    return str(found.replace(parameters=parameters, return_annotation=found.empty))


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("exactgames")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    if hasattr(kind, "_fields"):
        yield f" is the tuple ({', '.join(kind._fields)})"
        return
    if issubclass(kind, Reportable) and kind is not Reportable:
        yield " prints"
        names -= PRINTING
    for name in sorted(name for name in names if name[0] != "_"):
        member = getattr(kind, name, None)
        yield f".{name}{signature(member) if inspect.isfunction(member) or inspect.ismethod(member) else ''}"


def names():
    for module in eg, eg.catalog, eg.checker, eg.testing:
        for name in sorted(module.__all__):
            thing, full = getattr(module, name), f"{module.__name__}.{name}"
            is_built_by_users = name in CONSTRUCTORS
            yield full + (signature(thing) if inspect.isfunction(thing) or is_built_by_users else "")
            yield from (full + member for member in (members(thing) if inspect.isclass(thing) else ()))


def unnamed():
    for name, kind in {"whatever prints": Reportable, **UNNAMED}.items():
        yield from (f"({name}){member}" for member in members(kind))


def keys(node, path=""):
    for child in node if isinstance(node, list) else ():
        yield from keys(child, f"{path}[]")
    for key, child in node.items() if isinstance(node, dict) else ():
        yield f"{path}.{key}"
        yield from () if key in KEYED_BY_LABELS else keys(child, f"{path}.{key}")


def json_keys():
    with TemporaryDirectory() as folder:
        for name, words in JSON_COMMANDS.items():
            done = CliRunner().invoke(main, [word.replace("FILE", f"{folder}/out.csv") for word in words] + ["--json"])
            yield from (f"{name} --json {path}" for path in sorted(set(keys(json.loads(done.stdout)))))


def flags():
    for name, command in sorted(main.commands.items()):
        for parameter in command.params:
            choices = parameter.type.choices if isinstance(parameter.type, click.Choice) else [""]
            words = parameter.opts if isinstance(parameter, click.Option) else [parameter.name.upper()]
            yield from (f"{name} {word} {choice}".strip() for word in words for choice in choices)


def surface():
    return [*names(), *unnamed(), *flags(), *json_keys()]


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", "utf-8")
