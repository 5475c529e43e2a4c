from PySide6.QtWidgets import QDialog


def opened(window, action):
    window.table.trigger(action)
    (dialog,) = [each for each in window.findChildren(QDialog) if each.isVisible()]
    assert not dialog.isModal() and dialog.width() <= 1093 and dialog.height() <= 580
    return dialog
