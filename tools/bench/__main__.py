"""Measure the course side by side with the usual tools. Close other programs first."""

import argparse
import sys
from importlib import import_module

PARTS = ["sliders", "explorers", "moves", "fits", "loader", "memory"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}; choose from {', '.join(PARTS)}")
    del sys.argv[1:]  # the parts take their defaults
    for part in parts:
        import_module(f"tools.bench.{part}").main()
        print(flush=True)


main()
