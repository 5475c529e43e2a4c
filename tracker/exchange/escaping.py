"""Users' text stays text in every export, by the same rules as in the log's."""

from tracker.exchange.log_formats import _bbcode, _html, _markdown

bbcode_text, html_text, markdown_text = _bbcode, _html, _markdown
