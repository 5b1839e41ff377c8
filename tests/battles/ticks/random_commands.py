"""Commands of every kind, most of them aimed at what the battle is waiting for."""

from msgspec.structs import replace

from battles.ticks.engine import commands as c
from battles.ticks.engine.arsenal import arsenal
from battles.ticks.engine.decisions import plainest_answer
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.engine.fighters import Way
from battles.ticks.engine.stage_book import STAGES
from battles.ticks.engine.state import Carried
from characters.rules.abilities import Ability
from characters.rules.catalogue import BADGES, ITEMS, WEAPONS


def entrant(random, side):
    profile = replace(
        random.choice(ENEMIES),
        hp=random.randint(20, 90),
        badges=tuple(ware.design for ware in random.sample(BADGES, 3)),
        weapons=tuple(ware.design for ware in WEAPONS),
        is_enemy=random.random() < 0.5,
    )
    is_hidden = profile.is_enemy and random.random() < 0.3
    return c.Entrant(profile, side, random.randint(2, 4), is_hidden=is_hidden)


def full_pockets(state):
    items = {number: Carried(ware.design, 1) for number, ware in enumerate(ITEMS)}
    return dict.fromkeys(state.fighters, items)


def any_command(random, state):
    pick, number = random.choice, random.randint

    def someone():
        return pick([*state.fighters, *state.fighters, 9999])

    def key(fighter_id):
        fighter = state.fighters.get(fighter_id)
        items = full_pockets(state).get(fighter_id)
        return pick([*arsenal(state, fighter, items), "grab", "throw"]) if fighter else "normal"

    ability, weapon = pick(list(Ability)), pick(WEAPONS).design.name
    luck = random.random()
    if state.prompts and luck < 0.75:
        prompt = pick(state.prompts)
        to = {"fighter": prompt.fighter, "prompt": prompt.id}
        return pick([
            plainest_answer(state, prompt),
            plainest_answer(state, prompt),
            c.Defend(pick(list(Way)), key(prompt.fighter), whole_combo=luck < 0.2, **to),
            c.Counter(key(prompt.fighter), **to),
            c.Counter(ability=ability, **to),
            c.UpB(**to),
            c.Waive(prompt.id),
            c.AnswerStyle(prompt.id, number(0, 4)),
            c.Rule(prompt.id, True, rate=number(0, 3)),
        ])  # fmt: skip
    if state.turn and luck < 0.8:
        now = {"fighter": state.turn.fighter, "turn": state.turn.id}
        now |= pick([{}, {"words": "Hup!", "may_wait": True}])
        act = c.Act(key(state.turn.fighter), (someone(),), (someone(),), **now)
        return act if luck < 0.45 else pick([
            c.RepeatCombo((someone(),), **now),
            c.Charge(number(0, 6), **now),
            c.Scan(someone(), **now),
            c.UseSkill(ability, opponent=pick([None, someone()]), **now),
            c.Escape(pick([Ability.MELEE, ability]), **now),
            c.Equip(weapon, **now),
            c.Custom("Stunt", 3, 2, pick([None, ability]), 5, pick([None, someone()]), **now),
            c.TakeRest(pick(list(c.Rest)), **now),
            c.Wait(**now),
            c.EndTurn(pick([None, number(0, 9)]), **now),
        ])  # fmt: skip
    on = {"fighter": someone()}
    return pick([
        c.Join((entrant(random, pick("ABC")),)),
        c.Remove(**on),
        c.Hurt(number(-30, 60), **on),
        c.Override(health=number(0, 90), **on),
        c.Override(tick=number(0, state.now + 9), dv=number(0, 9), **on),
        c.Override(lives=number(0, 3), side=pick([None, "A", ""]), **on),
        c.SetHidden(luck < 0.9, **on),
        c.AddCondition("Wet", number(0, 2), **on),
        c.EndCondition("Wet", **on),
        c.SetFree(**on),
        c.GiveStyle(number(0, 4), luck < 0.9, **on),
        c.GiveDice(number(-3, 3), **on),
        c.EnterDice((number(0, 11), 7), **on),
        c.Swap(someone(), **on),
        c.GrantCounter(**on),
        c.GrantCounter(**on),
        c.CallTest(ability, 2, luck < 0.9, **on),
        c.CallRecovery(**on),
        c.SetStanding(pick(list(Way)), **on),
        c.RollInitiative(**on),
        c.Ready(weapon, **on),
        c.Configure(state.mode, pick([50, 100, 200])),
        c.SetStage(pick(list(STAGES.values()))),
        c.SetStyleWait(luck < 0.95),
        c.Rename(pick(["Pip", "Pop", "A", "Dust Bunny"]), **on),
        c.MoveOn(),
    ])  # fmt: skip
