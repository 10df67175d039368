"""`python -m minokit`."""

from minokit._cli import main

if __name__ == "__main__":
    main(prog_name="minokit")
