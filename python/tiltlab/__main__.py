"""The `tiltlab` command."""

import signal
import sys

from . import _native
from ._pictures import quieten_mesa


def main() -> int:
    # Python's own handler would not run until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    quieten_mesa()
    return 0 if _native.run_command(["tiltlab", *sys.argv[1:]]) else 1


if __name__ == "__main__":
    sys.exit(main())
