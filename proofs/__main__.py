"""`python -m proofs [NAME...]`: exit status 0 if every claim holds, 1 if one is false, 2 for an unknown name."""

import pkgutil
import sys
from importlib import import_module

import proofs
from exactgames import CertificateError
from proofs import _cited
from proofs._table import table
from proofs._tools import FalseClaim

NAMES = [module.name.replace("_", "-") for module in pkgutil.iter_modules(proofs.__path__) if module.name[0] != "_"]


def main(names: list[str]) -> int:
    for name in names:
        if name.replace("_", "-") not in NAMES:
            print(f"There is no proof called {name!r}. The proofs are: {', '.join(NAMES)}.", file=sys.stderr)
            return 2
    rows = []
    for name in dict.fromkeys(names) or NAMES:
        script = import_module(f"proofs.{name.replace('-', '_')}")
        print(f"=== {name} ===\n{script.__doc__}")
        try:
            script.prove()
        except (FalseClaim, CertificateError) as error:
            print(f"FALSE, in {name}: {error}", file=sys.stderr)
            return 1
        print("Q.E.D.\n")
        rows += [(name, row) for row in getattr(script, "ROWS", [])]
    if not names:
        rows += [("", row) for row in _cited.ROWS]
    if rows:
        print(table(rows))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
