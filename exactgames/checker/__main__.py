"""`python -m checker FILE`: exit status 0 if the certificate is valid, 1 if it is not, 2 if it cannot be read."""

import sys
from pathlib import Path

from . import Rejected, Unreadable, verify
from .document import MOST_BYTES


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0] in ("-h", "--help"):
        print("Usage: python -m checker CERTIFICATE.json", file=sys.stderr)
        return 2
    try:
        with Path(arguments[0]).open("rb") as file:
            verified = verify(file.read(MOST_BYTES + 1))
    except (OSError, Unreadable) as error:
        print(f"Cannot check it: {error}", file=sys.stderr)
        return 2
    except Rejected as error:
        print(f"Rejected: {error}", file=sys.stderr)
        return 1
    encoding = sys.stdout.encoding or "utf-8"
    print(str(verified).encode(encoding, "backslashreplace").decode(encoding))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
