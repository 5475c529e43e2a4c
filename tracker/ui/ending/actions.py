"""The page that ends a fight."""

from tracker.ui.ending.page import EndingPage
from tracker.ui.services import Services


def build_pane(services: Services) -> EndingPage:
    return EndingPage(services)
