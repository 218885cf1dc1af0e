"""The checker: the machinery of exercises, quizzes and problems. The lessons hold the content."""

from .checker import check, hint, solution
from .exercise import Exercise, exercise, find_exercise
from .problems import Template, Worked, problem, tex
from .quiz import Question, read_quiz

__all__ = [
    "Exercise",
    "Question",
    "Template",
    "Worked",
    "check",
    "exercise",
    "find_exercise",
    "hint",
    "problem",
    "read_quiz",
    "solution",
    "tex",
]
