"""Names for stored things, which two laptops will not both pick."""

import os
from hashlib import sha256


def new_id() -> str:
    return os.urandom(8).hex()


def derived_id(id: str) -> str:
    """The same on every computer, which is how a second restore knows the work of the first."""
    return sha256(os.fsencode(id)).hexdigest()[:16]
