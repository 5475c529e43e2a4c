"""What the rules being edited would do to two creatures of the open fight."""

from msgspec.structs import replace

from tracker.analysis.odds import attack_odds
from tracker.errors import TrackerError
from tracker.model.encounter import Encounter
from tracker.model.events import AttackChoice
from tracker.model.ruleset import Ruleset
from tracker.rules.offence import can_grab
from tracker.rules.plan import plan_attack
from tracker.rules.profile import fresh_profile
from tracker.text.stat_block import figures_of
from tracker.text.sums import percent, written_sum


def worked_example(encounter: Encounter, rules: Ruleset) -> str:
    fighters = [each for each in encounter.combatants if not each.creature.event]
    found = (
        next((c.creature for c in fighters if (c.side == "party") is wanted), None)
        for wanted in (True, False)
    )
    actor, target = (
        fresh_profile(sheet or replace(rules.new_creature, name=name, event=False), rules)
        for sheet, name in zip(found, ("A hero", "A foe"), strict=True)
    )
    lines, attack = (
        [target.name, *(f"{each} = {each.working}" for each in figures_of(target))],
        actor.attacks[0],
    )
    for grab in (False, True)[: 1 + (can_grab(attack) and "grabs" in rules.shows)]:
        choice = AttackChoice(attack.name, grab=grab)
        lines += ["", "As a grab" if grab else f"{actor.name} attacks with {attack.name}"]
        try:
            odds = attack_odds(actor, target, choice)
        except TrackerError as error:
            return "\n".join([*lines, str(error)])
        lines.append(f"Bonus {written_sum(plan_attack(actor, target, choice).terms)}")
        lines.append(f"{percent(odds.hit)} to hit, {odds.mean_damage:.1f} damage on average")
    return "\n".join(lines)
