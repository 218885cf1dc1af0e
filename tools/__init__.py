"""Commands for authors and instructors. `python run.py NAME` runs the module NAME."""
