"""Jupyter Book's command, spared the work that a single build does not need."""

import atexit
import gc

from pacbook.startup import skip_slow_import

if __name__ == "__main__":
    skip_slow_import()
    gc.set_threshold(100_000)  # Sphinx keeps nearly all that it makes
    atexit.register(gc.freeze)  # or Python would spend seconds freeing the pages as it exits

    from jupyter_book.cli.main import main

    main()
