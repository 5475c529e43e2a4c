"""Names for stored things, which two laptops will not both pick."""

import os
import re
from hashlib import sha256


def new_id() -> str:
    return os.urandom(8).hex()


def derived_id(id: str) -> str:
    """The same on every computer, which is how a second restore knows the work of the first."""
    return sha256(os.fsencode(id)).hexdigest()[:16]


def as_file_name(id: str) -> str:
    """An id can come from a typed file, and not every system tells capitals apart."""
    return id if re.fullmatch(r"[a-z0-9_-]{5,60}", id) else derived_id(id)
