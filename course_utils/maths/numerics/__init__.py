"""Numerical care. The course teaches nothing in this folder, and you can skip it.

A float keeps 16 digits, and the formulas as taught can lose them all: on the powers of calendar
years, say, or beside an outlier. On a large table they can also be slow. This code reaches the
answers that the formulas define, with less rounding, time and memory.
"""
