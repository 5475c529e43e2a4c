"""A simulation's results as sentences, for the window and the command line."""

from tracker.analysis.difficulty import Difficulty
from tracker.analysis.simulation import Results
from tracker.analysis.simulator.battle import DRAW_AFTER, Ending
from tracker.analysis.simulator.tactics import Tactic
from tracker.model.encounter import Encounter
from tracker.text.sums import counted, percent

TACTICS: dict[Tactic, str] = {
    "weakest": "Focus the weakest",
    "random": "Spread at random",
    "damage": "Best damage",
}
ENDINGS: dict[Ending, str] = {"party": "Party wins", "draw": "Draw", "foes": "Foes win"}
_JUDGEMENTS = (
    (0.97, "A walkover"),
    (0.85, "A safe fight"),
    (0.60, "A real fight"),
    (0.40, "A toss-up"),
    (0.15, "A dangerous fight"),
    (0.0, "A massacre"),
)


def verdict(results: Results, opening: Encounter) -> str:
    if results.rounds[0]:
        return "This fight is already over."
    if results.share("draw") >= 0.5:
        return (
            f"A stalemate: {percent(results.share('draw'))} of fights "
            f"are still undecided after {DRAW_AFTER} rounds."
        )
    if any(each.faction for each in opening.combatants):
        shares = (
            f"{name} {percent(count / results.fights)}"
            for name, count in results.victors.most_common()
        )
        return (
            f"Wins: {', '.join(shares)}, in about {counted(round(results.mean_rounds), 'round')}."
        )
    decided = results.wins["party"] / (results.fights - results.wins["draw"])
    judgement = next(words for least, words in _JUDGEMENTS if decided >= least)
    party = [each.id for each in opening.combatants if each.side == "party"]
    fallen = round(sum(results.down[id] for id in party) / results.fights)
    cost = (
        f", typically with {fallen} of {len(party)} going down" if fallen and len(party) > 1 else ""
    )
    length = counted(round(results.mean_rounds), "more round" if opening.round else "round")
    return (
        f"{judgement}: the party wins {percent(results.share('party'))} of the time, "
        f"in about {length}{cost}."
    )


def with_margin(results: Results, ending: Ending) -> str:
    return f"{results.share(ending):.1%} ± {max(results.margin(ending) * 100, 0.1):.1f}"


def written_difficulty(difficulty: Difficulty) -> str:
    xp = f"Each character earns {difficulty.xp} XP."
    if difficulty.worth is None:
        return f"Worlds Awakening gives no rating: {difficulty.why_unrated}. {xp}"
    return (
        f"Worlds Awakening rates it {difficulty.rating}: foes worth "
        f"{round(float(difficulty.worth), 1):g} against a party of {difficulty.party_size}. {xp}"
    )
