"""Keeping track of a fight that is played by post."""

from tracker.commands.draft import Draft, command
from tracker.errors import TrackerError
from tracker.model.posting import LastPost
from tracker.rules.posting import check_at


@command
def mark_posted(draft: Draft, post: LastPost) -> str:
    if post.check != check_at(draft.past, post.stop):
        raise TrackerError("Some of this post has been undone since it was written.")
    draft.set(last_post=post)
    return "Mark as posted"
