"""Keeping track of a fight that is played by post."""

from tracker.commands.draft import Draft, command
from tracker.errors import TrackerError
from tracker.model.log import LogEntry
from tracker.model.posting import LastPost
from tracker.model.step_name import StepName, named


@command
def mark_posted(draft: Draft, post: LastPost, last: LogEntry) -> StepName:
    """`last` is the entry with which the log ended when the post was written."""
    if last not in reversed(draft.log()):
        raise TrackerError("Some of this post has been undone or corrected since it was written.")
    draft.set_outside_the_log(last_post=post)
    return named("posted")
