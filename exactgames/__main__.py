"""`python -m exactgames` is the `exactgames` command."""

from exactgames.cli import main

if __name__ == "__main__":
    main(prog_name="exactgames")
