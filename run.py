"""Set up the course if needed, and open it. `python run.py --help` lists the other commands."""

# This file keeps to syntax that every Python knows, so that an old one reaches the message.
import os
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "This course needs Python 3.11 or newer, and %s is Python %d.%d.\n"
        "Install a newer one from https://www.python.org/downloads/ and run this again with it."
        % (sys.executable, sys.version_info[0], sys.version_info[1])
    )

if __name__ == "__main__":
    folder = os.path.dirname(os.path.realpath(__file__))
    if not os.path.isdir(os.path.join(folder, "launcher")):
        sys.exit("run.py needs the rest of the course beside it. Extract the whole zip first.")
    sys.path.insert(0, folder)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]

    from launcher.commands import main

    sys.exit(main(sys.argv[1:]))
