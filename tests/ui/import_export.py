"""Driving the Import and Export dialogs."""

from tracker.ui.import_export.export_dialog import ExportDialog


def pick(field, text):
    (place,) = (at for at in range(field.count()) if field.itemText(at).startswith(text))
    field.setCurrentIndex(place)
    field.activated.emit(place)


def export_dialog(window, what="", form="", action="export"):
    window.table.trigger(action)
    dialog = window.findChildren(ExportDialog)[-1]
    for field, text in ((dialog.subject, what), (dialog.form, form)):
        if text:
            pick(field, text)
    return dialog
