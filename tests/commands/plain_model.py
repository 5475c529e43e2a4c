"""A fight added up from its log, from the start, as a GM with a pencil would."""

from tracker.model import changes, events
from tracker.rules.sheet import max_hp


class Sheet:
    def __init__(self, combatant, rules):
        self.most = max_hp(combatant.creature, rules)
        self.hp, self.temp = min(self.most, combatant.hp), combatant.temp_hp
        self.effects = {each.name: [each, each.turns] for each in combatant.effects}
        self.can_die = rules.deadly_damage and combatant.creature.player
        self.made = self.failed = 0

    def hurt(self, amount, stays_at, critical=False):
        soaked, was = min(self.temp, amount), self.hp
        self.temp, self.hp = self.temp - soaked, max(0, self.hp - amount + soaked)
        if was and not self.hp and stays_at:
            self.hp = stays_at
        elif amount and not self.hp and self.can_die:
            if self.made >= 3 > self.failed:
                self.made = self.failed = 0
            self.failed += 3 if amount - soaked - was >= self.most else (1 + critical) * (not was)

    @property
    def is_helpless(self):
        return any(each[0].effect.changes("no_actions") for each in self.effects.values())


class PlainModel:
    """It knows HP, and which effects there are. `acted_while_down` should stay empty."""

    def __init__(self, start, log):
        self.rules, self.acted_while_down = start.rules, []
        self.waves = {each.name: each.combatants for each in start.waves}
        self.sheets = {each.id: Sheet(each, start.rules) for each in start.combatants}
        for entry in log:
            for change in entry.changes if entry.stands else ():
                self.apply(change)

    def apply(self, change):
        sheets = self.sheets
        match change:
            case changes.Acts() if not sheets[change.id].hp:
                self.acted_while_down.append(change)
            case events.Attacked() | events.Injured():
                harm, critical = change.harm, getattr(change, "critical", False)
                sheets[change.target.id].hurt(harm.damage, harm.stays_at, critical)
            case events.Rolled(kind="death_save") if change.total < 20:
                sheets[change.actor.id].made += change.total >= 10
                sheets[change.actor.id].failed += (change.total < 10) + (change.total == 1)
            case events.HpChanged(kind="damage"):
                sheets[change.target.id].hurt(change.amount, change.stays_at)
            case events.HpChanged(kind="temporary"):
                sheets[change.target.id].temp = change.amount
            case events.HpChanged():
                sheet = sheets[change.target.id]
                if not (sheet.can_die and sheet.failed >= 3):
                    sheet.hp = min(sheet.most, sheet.hp + change.amount)
                if sheet.hp:
                    sheet.made = sheet.failed = 0
            case changes.EditsSheet():
                sheet, most = sheets[change.id], max_hp(change.creature, self.rules)
                sheet.hp = most if sheet.hp == sheet.most else min(sheet.hp, most)
                sheet.most = most
            case changes.Gains() if sheets[change.id].hp or not change.unless_down:
                sheets[change.id].effects[change.effect.name] = [change.effect, change.effect.turns]
            case changes.Loses():
                del sheets[change.id].effects[change.effect]
            case changes.TimePasses():
                for bearer, sheet in sheets.items():
                    for each in sheet.effects.values():
                        anchor = each[0].anchor if each[0].anchor in (None, *sheets) else bearer
                        each[1] -= (anchor, each[0].edge) == (change.id, change.edge)
            case changes.FightEnds():
                self.keep(lambda effect, turns: effect.edge == "never" and not effect.keeper)
            case changes.Joins():
                sheets |= {each.id: Sheet(each, self.rules) for each in change.combatants}
            case changes.WaveArrives():
                for id, each in zip(change.ids, self.waves[change.wave], strict=True):
                    sheets[id] = Sheet(each, self.rules)
            case changes.Leaves():
                for id in change.ids:
                    sheets.pop(id, None)
        standing = {None, *(id for id, sheet in sheets.items() if sheet.hp)}
        if self.rules.concentration:
            standing -= {id for id, sheet in sheets.items() if sheet.is_helpless}
        self.keep(lambda effect, turns: turns and effect.keeper in standing)

    def keep(self, lasts):
        for sheet in self.sheets.values():
            sheet.effects = {name: each for name, each in sheet.effects.items() if lasts(*each)}

    def summary(self):
        return {id: (each.hp, each.temp, set(each.effects)) for id, each in self.sheets.items()}


def summary(encounter):
    return {c.id: (c.hp, c.temp_hp, {e.name for e in c.effects}) for c in encounter.combatants}
