"""SymPy expressions as they stand in a report."""

import re
from functools import lru_cache
from typing import Any

from sympy.printing.latex import LatexPrinter

from exactgames.exact.digits import integer_text
from exactgames.exact.formulas import exact_text, positive_first
from exactgames.report.document import Math
from exactgames.report.latex import GREEK, escaped

GREEK_NAMES = {*GREEK.values(), "epsilon", "phi"}


class Printer(LatexPrinter):  # type: ignore[misc]
    """Keeps a parameter's name as text, which SymPy would pass to LaTeX as it is."""

    _as_ordered_terms = staticmethod(positive_first)

    def _print_Symbol(self, symbol: Any, style: str = "plain") -> str:  # noqa: N802
        found = re.fullmatch(r"([^\W\d_]+)_?([0-9]*)", symbol.name)
        stem: str = GREEK.get(found[1], found[1]) if found else symbol.name
        index: str = found[2] if found else ""
        if stem in GREEK_NAMES:
            stem = "\\" + stem
        elif not re.fullmatch("[A-Za-z]", stem):
            stem = rf"\,\text{{{escaped(stem)}}}"
        return f"{stem}_{{{index}}}" if index else str(stem)

    def _print_Rational(self, number: Any) -> str:  # noqa: N802
        above, sign = integer_text(abs(number.p)), "-" if number.p < 0 else ""
        return sign + (above if number.q == 1 else rf"\frac{{{above}}}{{{integer_text(number.q)}}}")


@lru_cache(maxsize=1024)  # SymPy prints slowly, and a report may lay out the same formula twice
def formula(expression: Any) -> Math:
    return Math(exact_text(expression).replace("**", "^"), Printer().doprint(expression))
