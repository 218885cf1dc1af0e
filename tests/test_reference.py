import doctest
import re
from pathlib import Path

from course_utils import data, maths

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"


def test_the_examples_run():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0


def test_every_public_name_is_listed():
    listed = set(re.findall(r"`(\w+)", PAGE.read_text(encoding="utf-8")))
    assert {*maths.__all__, *data.__all__} <= listed
