"""Holds what the user can state about a game's text where the text itself does not tell."""

from collections.abc import Mapping
from dataclasses import dataclass

from exactgames.errors import GameError
from exactgames.exact.formulas import Exact
from exactgames.validation import require_choice

LABELS = "none", "rows", "columns", "both"
DECIMALS = "point", "comma"
LOSSES_NOTE = "The entries were given as {}'s losses, so their signs are turned."


@dataclass(frozen=True)
class Options:
    """The options of `parse` and `read`.

    `parameters` gives values to names in the payoffs. The others apply only to tables: `labels` is one of `LABELS`,
    `decimal` is the decimal mark, `losses` says that the first player pays the entries, and `sheet` names a sheet of a
    workbook. None leaves the matter to be inferred.

    `expects_pairs` is set by a task that is meant for general-sum games. A cell such as 3,1 is then two payoffs.
    """

    parameters: Mapping[str, Exact]
    labels: str | None = None  # which of the rows and the columns have them
    decimal: str | None = None
    losses: bool = False
    sheet: str | None = None
    expects_pairs: bool = False

    def __post_init__(self) -> None:
        for name, given, choices in ("labels", self.labels, LABELS), ("decimal", self.decimal, DECIMALS):
            if given is not None:
                require_choice(name, given, choices)

    def require_unused(self, form: str) -> None:
        """Raise `GameError` if an option for tables is set. `form` describes what is being read instead."""
        if self.labels or self.decimal or self.losses or self.sheet:
            raise GameError(
                f"--labels, --decimal, --losses and --sheet are for tables, and this is {form}. Leave them out."
            )
