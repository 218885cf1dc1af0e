"""The checker: the machinery of exercises and quizzes. Their content is in the lessons' folders."""

from .checker import check, hint, solution
from .exercise import Exercise, exercise, find_exercise
from .quiz import Question, read_quiz

__all__ = [
    "Exercise",
    "Question",
    "check",
    "exercise",
    "find_exercise",
    "hint",
    "read_quiz",
    "solution",
]
