"""The record of looks at test rows. A look belongs to the values, whatever their file is called."""

from contextlib import suppress
from dataclasses import dataclass

from .workbench_sources import Source


@dataclass(frozen=True)
class Look:
    """One test of one model."""

    question: str
    model: str
    result: str
    names: tuple[str, ...]  # of the inputs, then the target
    positions: tuple[int, ...]
    digest: str  # of the values in those columns

    def is_of(self, source: Source, chosen: tuple[int, ...]) -> bool:
        """Whether the source holds these values: as chosen now, or by the same names or places."""
        by_name = tuple(source.names.index(name) for name in self.names if name in source.names)
        for columns in (chosen, by_name, self.positions):
            if len(columns) == len(self.names) and max(columns) < len(source.names):
                with suppress(ValueError):  # there, they are not columns of numbers
                    if source.digest(columns) == self.digest:
                        return True
        return False


class Looks:
    """Every look that one workbench has given. `columns` are the inputs, then the target."""

    def __init__(self) -> None:
        self._all: dict[tuple[str, str, str], Look] = {}

    def add(self, source: Source, columns: tuple[int, ...], model: str, result: str) -> None:
        """Seeing the same result again is not another look."""
        names, digest = tuple(source.names[j] for j in columns), source.digest(columns)
        look = Look(source.question(columns), model, result, names, columns, digest)
        self._all.setdefault((digest, model, result), look)

    def at(self, source: Source, columns: tuple[int, ...]) -> list[Look]:
        return [look for look in self._all.values() if look.is_of(source, columns)]
