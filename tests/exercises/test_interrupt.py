"""A student's endless loop, stopped in a real kernel."""

from jupyter_client.manager import start_new_kernel

ENDLESS = """
import course_utils as cu
from IPython.display import display

def shopping_bills(amounts, prices):
    amounts[:] = 0
    try:
        display("looping")
        while True:
            print("still going")
    except Exception:
        pass

cu.check(shopping_bills)
"""
RIGHT = """
def shopping_bills(amounts, prices):
    return amounts @ prices

print(cu.check(shopping_bills).status)
"""


def test_a_check_passes_after_an_interrupt():
    manager, client = start_new_kernel()
    printed = []

    def interrupt_the_loop(message):
        if message["msg_type"] == "display_data":
            manager.interrupt_kernel()

    def collect(message):
        printed.append(message["content"].get("text", ""))

    try:
        reply = client.execute_interactive(
            ENDLESS, output_hook=interrupt_the_loop, stop_on_error=False, timeout=120
        )
        assert reply["content"]["ename"] == "KeyboardInterrupt"
        client.execute_interactive(RIGHT, output_hook=collect, timeout=120)
        assert "".join(printed) == "right\n"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
