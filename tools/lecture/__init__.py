"""Lecture mode: a lesson's explorers as slides, served by Voilà."""
