"""A number that SymPy cannot express, such as the root of a quintic whose coefficients hold a stake."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from exactgames.exact.formulas import Exact, exact_text
from exactgames.exact.parameters import exact_values


class Source(Protocol):
    def _decimal(self, number: Exact, digits: int) -> str: ...

    def _evaluated(self, number: "ImplicitNumber", stakes: Mapping[str, Exact]) -> Any: ...


@dataclass(frozen=True, repr=False)
class ImplicitNumber:
    """`formula`, in SymPy, at the solution of `equations` that lies in `range`."""

    formula: Any
    equations: tuple[Any, ...]
    range: Any
    _source: Source = field(compare=False)

    def subs(self, *given: Any, **named: Any) -> Any:
        """The exact number at given stakes: `subs(B=2)`, `subs({B: 2})` or `subs(B, 2)`."""
        pairs = [given] if len(given) == 2 else dict(*given).items()
        return self._source._evaluated(self, exact_values({str(name): value for name, value in pairs} | named))

    def decimal(self, digits: int = 20) -> str:
        """The number, correctly rounded, if it holds no stakes."""
        return self._source._decimal(self.formula, digits)

    def __float__(self) -> float:
        return float(self.decimal(17))

    def __repr__(self) -> str:
        equations = (f"{exact_text(each.lhs)} = {exact_text(each.rhs)}" for each in self.equations)
        return f"<{exact_text(self.formula)} where {', '.join([*equations, str(self.range)])}>"
