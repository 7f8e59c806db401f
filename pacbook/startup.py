"""What makes our own processes start sooner. Importing the book does not apply it."""

import sys

# For processes that run side by side, whose idle threads would only take each other's cores.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def skip_slow_import() -> None:
    """jsonschema would compile a grammar of IRIs, for over a second. No schema here checks one."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
