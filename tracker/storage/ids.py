"""Names for stored things, which two laptops will not both pick."""

import os


def new_id() -> str:
    return os.urandom(8).hex()
