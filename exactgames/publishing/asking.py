"""Words the question that a problem asks, and finds its short answer."""

from collections.abc import Sequence

from exactgames.answers.judge import LIST
from exactgames.core.certified import Certified
from exactgames.core.game import Game
from exactgames.core.gate import Gate, warning
from exactgames.core.solution import Solution
from exactgames.errors import GameError
from exactgames.finite.replies import Replies
from exactgames.finite.strategy import MixedStrategy, evenly
from exactgames.kinds.contract import kind_of
from exactgames.kinds.solving import equilibria_of, general_kind
from exactgames.limits import VERTICES
from exactgames.publishing.book import Question
from exactgames.report import Block, Facts, Line, Name, Paragraph, Report, Reportable, joined, line, listed
from exactgames.report.document import Drawing, for_readers, in_print, without_topics
from exactgames.report.names import called

SIDES = "row", "column"


def parts_of(question: Question, game: Game) -> tuple[str, ...]:
    """Return the parts that are asked. By default they are the value and both strategies, or else all equilibria."""
    return question.parts or ((LIST,) if kind_of(game).is_general_sum or question.pure else ("value", *SIDES))


def request(question: Question, game: Game, result: Reportable) -> Line:
    """Return the sentence that tells the reader what to find."""
    parts = parts_of(question, game)
    asked = [called(name) for side, name in zip(SIDES, game.players, strict=True) if side in parts]
    if isinstance(result, Replies):
        other, find = called(game.players[1 - SIDES.index(parts[0])]), f". Find a best response of {asked[0]}."
        if isinstance(given := result.against, MixedStrategy):
            return line(f"{other} plays ", played(given), find)
        *steps, last = result._given_lines()
        are_sentences = in_print(last)[-1] == "."
        told = joined([*steps, last], " " if are_sentences else "; ")
        return line(f"{other} plays as follows{'.' if are_sentences else ':'} ", told, find[are_sentences:])
    if LIST in parts or question.pure or (kind_of(game).is_general_sum and question.all):
        return line(f"Find every {'pure ' * question.pure}equilibrium.")
    if kind_of(game).is_general_sum:
        return line("Find an equilibrium", ", and what it pays each player" * ("value" in parts), ".")
    whom = "each player" if len(asked) == 2 else "".join(asked)
    wanted = ["the value of the game"] * ("value" in parts)
    wanted += [f"{'every optimal strategy of' if question.all else 'an optimal strategy for'} {whom}"] * bool(asked)
    return line("Find ", listed(wanted), ".")


def played(mixture: MixedStrategy) -> Line:
    """Write a mixture as the object of the verb "plays"."""
    used = mixture.support
    is_even = len({mixture[label] for label in used}) == 1
    return evenly(listed(map(Name, used)), len(used)) if is_even else mixture._line()


def require_one_task(question: Question) -> None:
    """Refuse a question with a key that its answer would pass over."""
    if question.all and question.pure:
        raise GameError("With pure, only the pure equilibria are asked, so all has no effect. Keep one of them.")
    if question.pure or question.against is not None:
        task, usual = "pure" if question.pure else "against", Question._field_defaults
        for key in (key for key in ("method", "steps", "dice") if getattr(question, key) != usual[key]):
            raise GameError(f"With {task}, the worked solution has only one form. Remove {key}.")


def result_for(question: Question, game: Game, solution: Solution, gate: Gate) -> Reportable:
    """Return the result that answers the question, once it has passed the gate."""
    kind = kind_of(game)
    if question.against is not None:
        return kind.replies(game, 1 - SIDES.index(question.parts[0]), question.against, gate)
    if question.pure:
        from exactgames.teaching.notions import survey

        return survey(game, None, gate, None, False, False)
    if kind.is_general_sum:
        return solution
    if LIST in question.parts:
        return equilibria_of(game, gate)
    if question.all:
        kind.require(game, "optimal_sets", "Every optimal strategy")
        return gate.admit(kind.optimal_sets(solution, VERTICES))
    return solution


def short_form(question: Question, game: Game, result: Reportable) -> Report | None:
    """Return the result as its kind gives it at the back of a book, or None if the kind has no such form."""
    if isinstance(result, Replies):
        return result._answer()
    is_list = question.pure or LIST in question.parts
    return (general_kind(game) if is_list else kind_of(game)).short_answer(result)


def short_answer(question: Question, game: Game, result: Reportable, form: Report | None) -> list[Block]:
    """Return the short `form` of a result, or else its report, without the game, the proof and the parts not asked.

    Whatever says that the result is bounded, conjectured or unchecked stays.
    """
    names, parts = ("Value", *game.players), parts_of(question, game)
    is_plain = question.against is None and LIST not in parts and not kind_of(game).is_general_sum
    unasked = [name for name, part in zip(names, ("value", *SIDES), strict=True) if is_plain and part not in parts]
    body = form or (result._body(False) if isinstance(result, Certified) else result._report(False))
    blocks = list[Block]()
    for block in without_game(without_topics(body, unasked), game):
        if isinstance(block, Facts):
            items = [(called(k) if k in game.players else k, lines) for k, lines in block.items if k not in unasked]
            blocks += [Facts(items)] * bool(items)
        elif not isinstance(block, Drawing):
            blocks.append(block)
    if isinstance(result, Certified):
        unchecked, doubts = result._standing
        blocks += [*map(Paragraph, [*result._cautions(), *map(line, doubts)]), *warning(unchecked)]
    return blocks


def without_game(blocks: Sequence[Block], game: Game) -> list[Block]:
    """Return a report without the blocks at its start that only state the game."""
    opening, blocks = for_readers(game._opening(False)), for_readers(blocks)
    return list(blocks[next((k for k, block in enumerate(blocks) if block not in opening), len(blocks)) :])
