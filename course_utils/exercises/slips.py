"""Slips that any step of any answer invites. We make them in our own answer, to see the result."""

import ast
import inspect
import operator
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from .exercise import Function

Table = list[tuple[str, Function]]


def _terms(divisor: Function) -> Table:
    """A sum or a mean, as a loop with a slip in it would work it out."""
    kept = {
        "only the first term is added. Is `return` inside the loop?": slice(1),
        "only the last term counts. Does `=` stand where `+=` belongs?": slice(-1, None),
        "the first term is left out of a sum. Positions start at 0": slice(1, None),
        "the last term is left out of a sum": slice(-1),
    }
    return [
        (
            words,
            lambda a, axis=0, cut=cut: np.sum(np.moveaxis(a, axis, 0)[cut], 0) / divisor(a, axis),
        )
        for words, cut in kept.items()
    ]


def _counts(count: Function) -> Table:
    return [
        ("a count stops one too early", lambda *a: count(*a)[:-1]),
        ("a count starts at 1, not at 0", lambda n: count(1, n)),
        ("a count goes one too far", lambda n: count(n + 1)),
        ("a count runs from 1 and not from 0, so it is one ahead", lambda n: count(1, n + 1)),
    ]


STRICT, TURNED = "a comparison leaves out the case of equality", "a comparison faces the wrong way"
# For each operator or function: what went wrong, and what is then done with its operands {0}, {1}.
SLIPS: dict[str, Table] = {
    "Add": [
        ("{1} has the wrong sign: it should be added", operator.sub),
        ("{0} has the wrong sign: it should be added", lambda a, b: b - a),
        ("{1} is never added", lambda a, b: a),
        ("{0} is never added", lambda a, b: b),
    ],
    "Sub": [
        ("{1} has the wrong sign: it should be subtracted", operator.add),
        (
            "one term has the wrong sign, as from a subtraction the wrong way round",
            lambda a, b: b - a,
        ),
        ("{1} is never subtracted", lambda a, b: a),
    ],
    "Mult": [
        ("the multiplication by {0} is missing", lambda a, b: b),
        ("the multiplication by {1} is missing", lambda a, b: a),
        ("you divide by {1}, and should multiply", operator.truediv),
    ],
    "Div": [
        ("the division by {1} is missing", lambda a, b: a),
        ("the multiplication by {0} is missing", lambda a, b: 1 / b),
        ("you multiply by {1}, and should divide", operator.mul),
        ("a division is upside down", lambda a, b: b / a),
    ],
    "Pow": [
        ("{0} is not raised to the power {1}", lambda a, b: a),
        ("an absolute value stands in the place of a power", lambda a, b: abs(a)),
        ("`*` stands where the power `**` belongs", operator.mul),
    ],
    "MatMult": [("`*` stands where the matrix product `@` belongs", operator.mul)],
    "LtE": [(STRICT, operator.lt), (TURNED, operator.ge)],
    "GtE": [(STRICT, operator.gt), (TURNED, operator.le)],
    "Lt": [(TURNED, operator.gt)],
    "Gt": [(TURNED, operator.lt)],
    "BitAnd": [
        ("either condition is enough for you, where both must hold", operator.or_),
        ("one of two conditions is missing", lambda a, b: a),
        ("one of two conditions is missing", lambda a, b: b),
    ],
    "BitOr": [
        ("you ask for both conditions, where either is enough", operator.and_),
        ("one of two conditions is missing", lambda a, b: a),
        ("one of two conditions is missing", lambda a, b: b),
    ],
    "Subscript": [
        ("the whole of {0} is used, where a part belongs", lambda a, b: a),
        ("the part of {0} comes from its wrong end", lambda a, b: a[::-1][b][::-1]),
    ],
    "pieces": [
        ("the last two pieces have changed places", lambda a: a[:-2] + a[:-3:-1]),
        ("the first piece comes last", lambda a: a[1:] + a[:1]),
    ],
    "loop": [("only the first pass counts. Is `return` inside the loop?", lambda a: islice(a, 1))],
    "brackets": [("brackets are missing, so the steps run in another order", lambda a, b: b())],
    "axis": [
        ("an `axis` is missing, so rows and columns are pooled", lambda axis: None),
        ("you work along the wrong `axis`", lambda axis: 1 - axis),
    ],
    "ddof": [("the spread's divisor is out by one: n or n − 1? See `ddof`", lambda d: 1 - d)],
    "mean": [
        ("a sum stands where a mean belongs", np.sum),
        ("a median stands where a mean belongs", np.median),
        ("a mean has a factor ½ that does not belong", lambda a: np.mean(a) / 2),
        *_terms(np.size),
    ],
    "sum": [
        ("a mean stands where a sum belongs", np.mean),
        ("you take the root of a sum, as a norm does", lambda a: np.sum(a) ** 0.5),
        *_terms(lambda a, axis: 1),
    ],
    "std": [("the variance stands where the standard deviation belongs", np.var)],
    "var": [("the standard deviation stands where the variance belongs", np.std)],
    "max": [("you take the smallest, where the largest belongs", np.min)],
    "min": [("you take the largest, where the smallest belongs", np.max)],
    "any": [("`all` stands where `any` belongs", np.all)],
    "maximum": [
        ("nothing keeps the values from going below {1}", lambda a, b: a),
        ("`minimum` stands where `maximum` belongs", np.minimum),
    ],
    "sqrt": [("a square root is missing", lambda a: a)],
    "abs": [("an absolute value is missing", lambda a: a)],
    "sign": [("the signs are never put back", np.ones_like)],
    "log": [("a log has base 10, not e", np.log10), ("a log is missing", lambda a: a)],
    "sin": [("a cosine stands where a sine belongs", np.cos)],
    "cos": [("a sine stands where a cosine belongs", np.sin)],
    "ones": [("zeros stand where ones belong", np.zeros)],
    "unique": [("the labels are not in sorted order", lambda a: list(dict.fromkeys(a)))],
    "len": [("the length of {0} is taken as 1 less than it is", lambda a: len(a) - 1)],
    "range": _counts(range),
    "arange": _counts(np.arange),
    "mse": [
        ("you take the root of the mean squared error", lambda a, b: np.mean((a - b) ** 2) ** 0.5),
        ("the squared errors are summed, not averaged", lambda a, b: np.sum((a - b) ** 2)),
        ("the errors are not squared", lambda a, b: np.mean(abs(a - b))),
    ],
}
OPERATORS = {
    "Add": "add", "Sub": "sub", "Mult": "mul", "Div": "truediv", "Pow": "pow", "MatMult": "matmul",
    "LtE": "le", "GtE": "ge", "Lt": "lt", "Gt": "gt", "BitAnd": "and_", "BitOr": "or_",
    "Subscript": "getitem",
}  # fmt: skip


@dataclass(frozen=True)
class Slip:
    step: int
    words: str
    instead: Function


def slips_in(answer: Function) -> tuple[list[Slip], Callable[..., Function]]:
    """The slips that an answer invites, and a function from some of them to that wrong answer."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(answer)))
    except (OSError, SyntaxError):  # an answer that has no file of its own
        return [], lambda: answer
    definition, steps = tree.body[0], _Steps(list(inspect.signature(answer).parameters))
    assert isinstance(definition, ast.FunctionDef)
    definition.decorator_list, definition.returns = [], None
    for argument in definition.args.args:
        argument.annotation = None
    if not any(isinstance(node, ast.While) for node in ast.walk(tree)):  # which might never end
        steps.visit(tree)
    made: dict[int, Function] = {}

    def step(number: int, right: Function, /, *args: Any, **options: Any) -> Any:
        return made.get(number, right)(*args, **options)

    names: dict[str, Any] = answer.__globals__ | {"_step": step, "_operator": operator, "_np": np}
    exec(compile(ast.fix_missing_locations(tree), "<answer>", "exec"), names)

    def making(*slips: Slip) -> Function:
        def wrong(*args: Any) -> Any:
            made.clear()
            made.update({slip.step: slip.instead for slip in slips})
            return names[definition.name](*args)

        return wrong

    return steps.slips, making


class _Steps(ast.NodeTransformer):
    """Rewrites `a + b` as `_step(7, add, a, b)`, and so on, and lists the slips of each step."""

    def __init__(self, parameters: list[str]) -> None:
        self.parameters = parameters
        self.slips: list[Slip] = []

    def visit(self, node: Any) -> Any:
        if _is_spread(node) and not any(option.arg == "ddof" for option in node.keywords):
            node.keywords.append(ast.keyword("ddof", ast.Constant(0)))
        match node:
            case ast.BinOp(a, op, b) | ast.Compare(a, [op], [b]) if type(op).__name__ in OPERATORS:
                return self._bracketed(node, self._operation(type(op).__name__, a, b))
            case ast.Subscript(a, ast.Slice() | ast.Name() as b, ast.Load()):
                return self._operation("Subscript", a, b)
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("np" | "cu"), name)) if (
                name in SLIPS
            ):
                return self._step(SLIPS[name], ast.unparse(node.func), node.args, node.keywords)
            case ast.Call(ast.Attribute(owner, name)) if name in SLIPS and hasattr(np, name):
                return self._step(SLIPS[name], f"_np.{name}", [owner, *node.args], node.keywords)
            case ast.keyword("axis" | "ddof" as name, value):
                return ast.keyword(name, self._call(SLIPS[name], "int", [value], []))
            case ast.List([_, _, *_], ast.Load()):
                return self._call(SLIPS["pieces"], "list", [self.generic_visit(node)], [])
            case ast.For() | ast.comprehension():
                self.generic_visit(node)
                node.iter = self._call(SLIPS["loop"], "iter", [node.iter], [])
                return node
            case ast.Name(name, ast.Load()) if name in self.parameters:
                return self._argument(name)
        return self.generic_visit(node)

    def _operation(self, kind: str, a: ast.expr, b: ast.expr) -> ast.expr:
        if isinstance(b, ast.Slice):
            ends = [end or ast.Constant(None) for end in (b.lower, b.upper, b.step)]
            b = ast.Call(ast.Name("slice", ast.Load()), ends, [])
        return self._step(SLIPS[kind], f"_operator.{OPERATORS[kind]}", [a, b], [])

    def _bracketed(self, node: ast.expr, step: Any) -> ast.expr:
        """Offer `a - b / c` beside `(a - b) / c`, and `a / b * c` beside `a / (b * c)`."""

        def applied(operation: ast.Call, a: ast.expr, b: ast.expr) -> ast.expr:
            return ast.Call(operation.func, [*operation.args[:2], a, b], [])

        left, right = step.args[2:]
        match node:
            case ast.BinOp(ast.BinOp(op=ast.Add() | ast.Sub()), ast.Mult() | ast.Div() | ast.Pow()):
                wrong = applied(left, left.args[2], applied(step, left.args[3], right))
            case ast.BinOp(
                _, ast.Div() | ast.Mult(), ast.BinOp(op=ast.Add() | ast.Sub())
            ) | ast.BinOp(_, ast.Div(), ast.BinOp(op=ast.Mult())):
                wrong = applied(right, applied(step, left, right.args[2]), right.args[3])
            case _:
                return step
        both: list[Any] = [_parsed("lambda: 0"), _parsed("lambda: 0")]
        both[0].body, both[1].body = step, wrong
        return self._call(SLIPS["brackets"], "lambda a, b: a()", both, [])

    def _argument(self, name: str) -> ast.expr:
        """One of several arguments with like names, such as x and x_test, taken for another."""
        kin = [name] + [p for p in self.parameters if p != name and _stem(p) == _stem(name)]
        table: Table = [
            (f"`{other}` stands where `{name}` belongs", operator.itemgetter(i))
            for i, other in enumerate(kin[1:], start=1)
        ]
        if not table:
            return _parsed(name)
        return self._call(table, "lambda kin: kin[0]", [_parsed(", ".join(kin))], [])

    def _step(self, table: Table, right: str, args: list[Any], options: list[Any]) -> ast.expr:
        worded: Table = [(words.format(*_quoted(args)), instead) for words, instead in table]
        return self._call(worded, right, [*map(self.visit, args)], [*map(self.visit, options)])

    def _call(self, table: Table, right: str, args: list[Any], options: list[Any]) -> ast.expr:
        number = len(self.slips)
        self.slips += [Slip(number, words, instead) for words, instead in table]
        return ast.Call(_parsed("_step"), [ast.Constant(number), _parsed(right), *args], options)


def _is_spread(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("std", "var")


def _stem(name: str) -> str:
    return name.split("_")[0]


def _parsed(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _quoted(operands: list[ast.expr]) -> Iterator[str]:
    """Short operands are named. Long ones would give the answer away."""
    for source in map(ast.unparse, operands):
        yield f"`{source}`" if len(source) < 18 else "one term"
    yield "one term"
