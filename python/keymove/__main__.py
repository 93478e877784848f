"""The `keymove` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's own handler would hold Ctrl-C back until the command was over.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["keymove", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
