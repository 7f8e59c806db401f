"""What makes our own processes start sooner. Importing the book does not apply it."""

import sys


def skip_slow_import() -> None:
    """jsonschema would compile a grammar of IRIs, for over a second. No schema here checks one."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
