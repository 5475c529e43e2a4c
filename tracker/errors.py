"""The one kind of error that users are meant to see."""


class TrackerError(ValueError):
    """Bad input or a refused action. The message is a plain sentence that names the cause."""
