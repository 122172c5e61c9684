"""The `exactgames` command, which `python -m exactgames` also runs."""

import sys


def run() -> None:
    try:
        from exactgames.cli import main  # here, so that Ctrl-C while it loads is caught too

        main(prog_name="exactgames")
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        raise SystemExit(130) from None


if __name__ == "__main__":
    run()
