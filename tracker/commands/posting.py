"""Keeping track of a fight that is played by post."""

from msgspec.structs import replace

from tracker.commands.draft import Draft, command
from tracker.commands.table import note
from tracker.errors import TrackerError
from tracker.model.events import Attacked
from tracker.model.posting import LastPost
from tracker.rules.posting import as_note, check_at
from tracker.rules.retelling import Retelling


@command
def mark_posted(draft: Draft, post: LastPost) -> str:
    if post.check != check_at(draft.past, post.stop):
        raise TrackerError("Some of this post has been undone since it was written.")
    draft.set(last_post=post)
    return "Mark as posted"


@command
def write_note(draft: Draft, text: str, public: bool, entry: int | None = None) -> str:
    """Told after the attack at `entry`, or in the place of the note there."""
    name = note(text, public)(draft)
    if entry is None:
        return name
    earlier = draft.past[entry] if 0 <= entry < len(draft.past) else None
    old = earlier and as_note(earlier)
    if old:
        entry = Retelling(draft.past).latest([entry])[0]
        old = as_note(draft.past[entry])
    elif not isinstance(earlier, Attacked):
        raise TrackerError("Narration goes with an attack.")
    if old and old.kind == "public_note" and not public:
        raise TrackerError("Players may have seen that note, so it cannot be made private.")
    draft.events[-1] = replace(draft.events[-1], entry=entry)
    return "Edit a note" if old else name
