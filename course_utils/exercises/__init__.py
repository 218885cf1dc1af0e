"""The checker, and for each lesson its exercises (lesson_NN.py) and its quiz (quiz_NN.py)."""

from importlib import import_module
from pkgutil import iter_modules

from .checker import check, hint, solution
from .exercise import EXERCISES, Exercise
from .quiz import Question

__all__ = ["EXERCISES", "Exercise", "Question", "check", "hint", "solution"]

for module in iter_modules(__path__):
    if module.name.startswith("lesson_"):
        import_module(f".{module.name}", __name__)  # which registers its exercises
