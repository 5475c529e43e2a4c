"""The two palettes. Tests hold every pairing in use to WCAG AA."""

from msgspec import Struct


class Colours(Struct, frozen=True, kw_only=True):
    name: str
    window: str
    surface: str
    """Panes, lists and fields."""
    raised: str
    """Buttons, chips and cards."""
    hover: str
    line: str
    """Dividers, which carry no meaning."""
    outline: str
    """The edges of controls."""
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    accent_wash: str
    good: str
    good_wash: str
    warning: str
    warning_wash: str
    danger: str
    danger_wash: str

    def of_side(self, side: str) -> str:
        return {"party": self.accent, "foes": self.danger}.get(side, self.muted)

    def of_tone(self, tone: str) -> str:
        """Of a headline."""
        return {"harm": self.danger, "help": self.good, "plain": self.text}.get(tone, self.muted)

    def of_health(self, share: float) -> str:
        return self.good if share > 0.5 else self.warning if share > 0.25 else self.danger


LIGHT = Colours(
    name="light",
    window="#eceef2",
    surface="#ffffff",
    raised="#f3f4f7",
    hover="#e4e7ed",
    line="#dcdfe6",
    outline="#868d9b",
    text="#1b1f27",
    muted="#555d6c",
    disabled="#8b92a0",
    accent="#2456c4",
    on_accent="#ffffff",
    accent_wash="#e3ecfd",
    good="#1a6e3d",
    good_wash="#e0f3e7",
    warning="#855400",
    warning_wash="#fcf0d5",
    danger="#b3261e",
    danger_wash="#fce7e5",
)
DARK = Colours(
    name="dark",
    window="#14161b",
    surface="#1d2027",
    raised="#282c35",
    hover="#333845",
    line="#31353f",
    outline="#6c7484",
    text="#e8eaef",
    muted="#a8afbd",
    disabled="#6f7685",
    accent="#87b0ff",
    on_accent="#0f1524",
    accent_wash="#233352",
    good="#6dd296",
    good_wash="#1c3529",
    warning="#f0bf5e",
    warning_wash="#3a3019",
    danger="#ff958c",
    danger_wash="#432626",
)
