import sys

from tracker.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        # An installed program's workers are that same program, started again.
        from multiprocessing import freeze_support

        freeze_support()
    sys.exit(main())
