"""Which Pythons have ready-made packages, and what to tell the owner of one that has not."""

import platform
import sys
import sysconfig

GET_PYTHON = "from https://www.python.org/downloads/, and run the same command with it."


def is_32_bit() -> bool:
    return sys.maxsize < 2**32


def is_windows_on_arm() -> bool:
    return sysconfig.get_platform() == "win-arm64"


def has_frozen_packages() -> bool:
    """Some versions in constraints.txt were never built for Intel Macs or Windows on ARM."""
    intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
    return not (intel_mac or is_windows_on_arm())


def install_advice(frozen: bool) -> str:
    """What to do when pip has failed."""
    if is_windows_on_arm():
        remedy = f'Windows on ARM also runs the "64-bit" (x86-64) Python. Install it {GET_PYTHON}'
    elif frozen:
        remedy = "Delete the line `-c constraints.txt` from requirements.txt, and try again."
    else:
        remedy = f"If this Python is very new, install the version before it {GET_PYTHON}"
    return (
        "The install failed; pip says why above. It needs the internet and about 1 GB of disk.\n"
        "Mend that and run the same command again.\n"
        "If you have both and pip finds no matching version, a package is not made for this "
        f"Python.\n{remedy}"
    )
