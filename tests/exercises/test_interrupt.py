"""What a student sees of a check, in a real kernel."""

import pytest
from jupyter_client.manager import start_new_kernel

RIGHT = "def shopping_bills(amounts, prices):\n    return amounts @ prices\n"


@pytest.fixture(scope="module")
def run():
    """Runs a cell, and gives the kind and the text of each of its outputs."""
    manager, client = start_new_kernel()

    def run(cell):
        outputs = []

        def collect(message):
            kind, content = message["msg_type"], message["content"]
            if content.get("text") == "interrupt me":
                manager.interrupt_kernel()
            elif kind in ("stream", "error", "display_data", "execute_result"):
                text = content.get("text") or content.get("ename") or content["data"]["text/plain"]
                outputs.append((kind, text))

        client.execute_interactive(cell, output_hook=collect, stop_on_error=False, timeout=180)
        return outputs

    run("import sys, course_utils as cu, matplotlib.pyplot as plt; screen = sys.stdout")
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def answering(body):
    return f"def shopping_bills(amounts, prices):\n    {body}\ncu.check(shopping_bills)"


@pytest.mark.parametrize(
    ("ending", "kind"),
    [
        ("cu.check(shopping_bills)", "execute_result"),
        ("cu.check(shopping_bills).require()", "execute_result"),
        ("cu.check(shopping_bills)\nx = 1", "display_data"),
        ("cu.check(shopping_bills).require()\nx = 1", "display_data"),
        ("print(cu.check(shopping_bills), end='')", "stream"),
    ],
)
def test_a_verdict_is_shown_once(run, ending, kind):
    [(shown_as, text)] = run(RIGHT + ending)
    assert shown_as == kind and text.startswith("✓ Right")
    assert run("x = 1") == []


def test_a_failed_requirement_is_shown_once(run):
    assert run(answering("return 1") + ".require()") == [("error", "AssertionError")]


def test_two_checks_come_in_order(run):
    outputs = run(answering("return ...") + f"\n{RIGHT}cu.check(shopping_bills)")
    assert [text[:7] for _, text in outputs] == ["Not sta", "✓ Right"]


@pytest.mark.parametrize(
    "extra", ["plt.plot(prices)", "plt.plot(prices); plt.show()", "display(1)"]
)
def test_plots_and_displays_are_contained(run, extra):
    [(_, text)] = run(answering(f"{extra}; return amounts @ prices"))
    assert text.startswith("✓ Right")


def test_a_figure_of_the_students_own_is_left_alone(run):
    cell = answering("plt.plot(prices); return amounts @ prices")
    outputs = run(f"plt.plot([1, 2])\n{cell}\nlen(plt.gca().lines), len(plt.get_fignums())")
    assert ("execute_result", "(1, 1)") in outputs


@pytest.mark.parametrize("line", ["while True: pass", "return input('prices?')"])
def test_a_function_that_would_wait_for_ever_is_stopped_at_the_students_line(run, line):
    [(kind, text)] = run(answering(line))
    assert kind == "execute_result"
    assert f"line 2:  {line}" in text and "course_utils" not in text


def test_a_check_passes_after_an_interrupt(run):
    body = "amounts[:] = 0; screen.write('interrupt me'); screen.flush()\n    while True: pass"
    run("cu.exercises.attempt.SECONDS = 100")
    assert run(answering(body)) == [("error", "KeyboardInterrupt")]
    assert run(RIGHT + "print(cu.check(shopping_bills).status, end='')")[0] == ("stream", "right")
