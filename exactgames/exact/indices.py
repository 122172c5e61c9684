"""Names indexed symbols. The symbol d[1] is the parameter d_1, which SymPy, LaTeX and certificates can all hold."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from exactgames.errors import GameError, quoted
from exactgames.exact.formulas import Exact, exact_text

INDEXED = re.compile(r"([^\W\d_]\w*)\[((?:\s*-?[0-9]{1,18}\s*,)*\s*-?[0-9]{1,18}\s*)\]")
INDEX = r"\s*+(?:[^\W\d_]\w*+|-?[0-9]{1,18})\s*+"
# A symbol such as d[i] or a[1, j], in which some index is a name.
ANY_INDEX = re.compile(rf"(?<!\w)([0-9]*+)([^\W\d_]\w*+)\[(?![-0-9,\s]*\])({INDEX}(?:,{INDEX})*)\]")


def indexed_name(stem: str, indices: Sequence[Exact]) -> str:
    """Return the name of the parameter that a symbol with these indices stands for.

    >>> indexed_name("d", [1]), indexed_name("a", [2, -3])
    ('d_1', 'a_2_m3')
    """
    for index in indices:
        if type(index) is not int:
            raise GameError(
                f"an index of {stem} must be a whole number, not {quoted(exact_text(index))}. "
                f"Write it as in {stem}[1]. In a file of rules, a pick may stand there."
            )
    return "_".join([stem, *(exact_text(index).replace("-", "m") for index in indices)])


def parameter_name(text: str) -> str:
    """Return the name of the parameter that a user wrote, which differs from the text only for an indexed symbol.

    >>> parameter_name("d[1]"), parameter_name("t")
    ('d_1', 't')
    """
    found = INDEXED.fullmatch(text)
    return indexed_name(found[1], list(map(int, found[2].split(",")))) if found else text


def has_stem(name: str, stem: str) -> bool:
    """Tell whether a name is that of the symbol `stem` with some indices."""
    return re.fullmatch(rf"{re.escape(stem)}(?:_m?[0-9]+)+", name) is not None


def instances(text: str, names: Iterable[str], values: Mapping[str, Exact]) -> Iterator[str]:
    """Yield a condition on a symbol such as d[i] once for each of the `names` that the symbol may stand for.

    An index that is a number, or has a value, matches only that. An index that comes twice matches equal numbers.

    >>> [text.split()[0] for text in instances("a[i, i] > 0", ["a_1_1", "a_1_2", "a_2_2"], {})]
    ['a_1_1', 'a_2_2']
    """
    symbols = {(found[2], "".join(found[3].split())) for found in ANY_INDEX.finditer(text)}
    if len(symbols) > 1:
        raise GameError(f"{quoted(text.strip())} cannot be read. Limit one symbol at a time, as in d[i] > 0.")
    ((stem, written),) = symbols
    if not all(each[0].isalpha() or each.isascii() for each in written.split(",")):
        raise GameError(f"{quoted(text.strip())} cannot be read. Write each index as a name or in plain digits.")
    indices = [values.get(each, each) if each[0].isalpha() else int(each) for each in written.split(",")]
    for name in sorted(name for name in names if has_stem(name, stem)):
        numbers = name.removeprefix(f"{stem}_").split("_")
        meant = {index: exact_text(index).replace("-", "m") for index in indices if type(index) is int}
        if len(numbers) == len(indices) and all(
            meant.setdefault(index, number) == number for index, number in zip(indices, numbers, strict=True)
        ):
            yield ANY_INDEX.sub(rf" \1 {name} ", text)
