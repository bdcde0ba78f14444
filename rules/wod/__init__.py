"""World of Darkness: pools of d10, and one campaign's house rules for Willpower."""

from rules.refusals import gettext_noop as _
from rules.system import Explorer, System
from rules.topics import Topics, actions_in, index_of
from rules.wod import (
    card,
    corrections,
    creation,
    explorers,
    health,
    modules,
    places,
    pools,
    regaining,
    retries,
    rolls,
    scene,
    shorthand,
    spending,
    traits,
    view,
)
from rules.wod.house_rules import HouseRules
from rules.wod.lore import Lore
from rules.wod.sample import SAMPLE
from rules.wod.sheet import Sheet

_TOPICS: Topics = {
    "dice": [rolls.roll, "no_dice", "pool_too_large"],
    "commands": ["shorthand"],
    "sheet": [
        traits.add_trait,
        traits.edit_trait,
        traits.remove_trait,
        corrections.describe,
        corrections.correct,
        "unknown_trait",
    ],
    "pools": [
        pools.add_pool,
        pools.edit_pool,
        pools.change_pool,
        pools.remove_pool,
        "pool_empty",
        "pool_full",
    ],
    "health": [health.damage, health.heal, "incapacitated", "track_full", "unhurt"],
    "willpower": [traits.rate_willpower, "needs_arcs"],
    "start": [
        modules.start_module,
        modules.explain_start,
        "already_started",
        "starting_willpower_due",
    ],
    "zero": [spending.hand_back, "storyteller_has_control", "player_has_control", "no_willpower"],
    "spending": [spending.spend, "not_awakened", "cannot_botch"],
    "retry": [retries.retry, "nothing_to_retry", "botched", "hardest"],
    "sessions": ["game_day", "downtime", "no_module"],
    "nights": [modules.begin_phase, "same_phase", "mid_action", "used_tonight"],
    "regaining": [
        regaining.recover,
        regaining.award,
        "willpower_full",
        "outside_module",
        "used_this_module",
        "no_quintessence",
    ],
    "places": [
        places.add_place,
        places.edit_place,
        places.remove_place,
        "rest_only",
        "one_place_a_night",
        "other_line",
    ],
}

WOD = System(
    key="wod",
    is_out=lambda sheet: sheet.health.penalty is None,
    kind_field="line",
    title=_("World of Darkness"),
    summary=_("Pools of d10, a sheet of dots, and Willpower kept by the house rules."),
    sheet=Sheet,
    create=creation.create,
    improvise=creation.improvise,
    house_rules=HouseRules,
    lore=Lore,
    begin=scene.begin,
    arrival=modules.arrival,
    tracks=card.tracks,
    gauges=card.gauges,
    check=rolls.roll,
    request=rolls.Request,
    difficulty=["difficulty"],
    shorthand=shorthand.shorthand,
    view=view.view,
    lists=view.LISTS,
    explorers=[
        Explorer(explorers.by_pool),
        Explorer(explorers.by_difficulty),
        Explorer(explorers.starting_willpower),
    ],
    sample=SAMPLE,
    actions=actions_in(_TOPICS),
    topics=index_of(_TOPICS),
)
