"""The usual causes of the errors that a student's code raises."""

import re

ERRORS = {  # a pattern in "Type: message", and its usual cause
    r"^TooLarge|^MemoryError": "Your result is far too large. Does a loop or generator never end?",
    r"^DidNotEnd": (
        "Your function did not end, so it was stopped. What should end the loop, and does it "
        "ever happen? A loop over a list never ends if it keeps adding to that list."
    ),
    r"^AskedForInput": "Your function calls `input`. All that it needs is in its arguments.",
    r"^RecursionError": "Your function keeps calling itself, and never gets to an answer.",
    r"ellipsis": "A `...` is still in use. Replace it, or run your newer cell again.",
    r"bitwise_xor|for \^": "In Python `^` is not a power: it works on the bits of whole numbers.",
    r"bitwise_(?:and|or)|for [&|]:": (
        "`&` or `|` met numbers that are not True or False. They are worked out before `<` and "
        "`<=`, so each comparison needs brackets of its own."
    ),
    r"boolean negative": "A minus sign does not turn True into False. `~` does.",
    r"matmul: Input operand \d does not have enough|for @: '(?:int|float)'": (
        "One side of `@` is a single number. `@` is for vectors and matrices only."
    ),
    r"matmul.*\(size (\d+) is different from (\d+)\)": (
        "In a matrix product, the left side has {1} columns and the right has {0} rows. These "
        "must be equal. Check the order, the transposes, and that no column is missing."
    ),
    r"shapes (\S+) and (\S+) not aligned": (
        "Shapes {0} and {1} do not meet in a matrix product. Check the order and the transposes."
    ),
    r"could not be broadcast together with shapes (\S+) (\S+)": (
        "Shapes {0} and {1} met in an operation that works entry by entry. Check that they are "
        "the arrays that you meant, and whether you wanted `*` or the matrix product `@`."
    ),
    r"could not broadcast input array from shape (\S+) into shape (\S+)": (
        "You store an array of shape {0} in a place of shape {1}. Check the size that you set up."
    ),
    r"must have same number of dimensions": (
        "You join a flat vector to a table. `np.hstack` and `np.concatenate` need both to be "
        "tables; `np.column_stack` takes either."
    ),
    r"along dimension \d, the array at index \d+ has size (\d+) and .* has size (\d+)": (
        "You join pieces that do not line up: one has size {0} where another has size {1}. "
        "A column needs one entry for each row, even if it is constant."
    ),
    r"(?:stack|_stack_dispatcher)\w*\(\) takes|only integer scalar arrays can be converted": (
        "An array went where numpy or a list expects something else. Pieces to be joined go in "
        "one list, as in `np.column_stack([a, b])`, and only an array takes an array as its index."
    ),
    r"Cannot interpret '.*' as a data type": (
        "numpy took your second argument for a type. A shape needs its own brackets, as in "
        "`np.ones((n, 1))`, and `np.array` takes one list."
    ),
    r"cannot reshape array of size (\d+) into shape (.+)": "{0} entries do not fill shape {1}.",
    r"zero-size array|empty sequence": "You take the least or greatest of an empty array.",
    r"inhomogeneous shape": "Pieces of different lengths do not fit in one array. Keep a list.",
    r"setting an array element with a sequence": "You store a whole array in one number's place.",
    r"Singular matrix": "The matrix that you solve with or invert is singular on this input.",
    r"must be square": (
        "You invert, solve with or take the eigenvalues of a matrix that is not square. "
        "X itself has a row for each example and a column for each weight."
    ),
    r"^NameError: name '(\w+)'": (
        "Python does not know the name `{0}`. Check its spelling, or run the cell that defines it."
    ),
    r"^UnboundLocalError.*'(\w+)'": "`{0}` is used before your function has given it a value.",
    r"^AxisError": "You ask for an axis that the array lacks. A flat vector has only `axis=0`.",
    r"^IndexError: .*with size 0": "You index an empty array. Did nothing pass your test?",
    r"^IndexError: .*out of (?:bounds|range)": (
        "An index runs past the end. Positions start at 0, so the last is the length minus 1."
    ),
    r"too many indices": "You index a flat vector as if it were a table with rows and columns.",
    r"cannot be interpreted as an integer|indices must be integers|only integers, slices": (
        "A count or a position must be a whole number. `/` always gives a float, and `//` does not."
    ),
    r"only .*arrays can be converted to Python scalars": (
        "A whole array went where one number is needed, as in `float(...)` or a `math` function."
    ),
    r"truth value of an array": (
        "Python needed one True or False, and got a whole array. That happens with `if`, `and`, "
        "`or`, `not`, `max`, `min` and a chain such as `a <= b <= c`. For arrays there are `&`, "
        "`|`, `~`, `np.maximum` and `np.where`."
    ),
    r"'(?:builtin_function_or_)?method'": "A method is named but not called. Add its `()`.",
    r"'(?:int|float|numpy\.\w+|tuple)' object is not callable": (
        "Round brackets follow a value, so Python tries to call it. Is a `*` missing, did you "
        "mean square brackets, or has a variable taken the name of a function?"
    ),
    r"'numpy.ndarray' object has no attribute 'append'": (
        "An array cannot grow by `.append`. Collect in a list, and make the array at the end."
    ),
    r"'list' object has no attribute|multiply sequence by non-int|operand type.*'list'": (
        "You treat a list as an array. `np.array(...)` turns it into one."
    ),
    r"'NoneType'": (
        "A value is `None`. That is what `.append`, `.sort` and a function with no `return` give."
    ),
    r"values to unpack": "The names on the left of an `=` or in a `for` do not match the values.",
    r"^ZeroDivisionError": "You divide by zero on this input. Remember that counts start at 0.",
}


def cause_of_error(error: BaseException) -> str | None:
    for pattern, cause in ERRORS.items():
        if found := re.search(pattern, f"{type(error).__name__}: {error}"):
            return cause.format(*found.groups())
    return None
