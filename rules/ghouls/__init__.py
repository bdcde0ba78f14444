"""Ghouls: a light game of d6 pools about ghouls and the people who hunt them."""

from typing import get_args

from rules.ghouls import (
    card,
    checks,
    corrections,
    creation,
    explorers,
    hunger,
    qualities,
    typed,
    wounds,
)
from rules.ghouls.build import build
from rules.ghouls.house_rules import HouseRules
from rules.ghouls.sample import SAMPLE
from rules.ghouls.sheet import HungerDie, Sheet
from rules.refusals import gettext_noop as _
from rules.system import Explorer, System
from rules.topics import Topics, actions_in, index_of

_TOPICS: Topics = {
    "characters": [corrections.correct, "not_a_ghoul"],
    "qualities": [qualities.add_quality, qualities.edit_quality, qualities.remove_quality],
    "gear": [qualities.add_gear, qualities.edit_gear, qualities.remove_gear, "kagune_stays"],
    "check": [checks.check, "pool_too_large"],
    "kagune": [hunger.activate_kagune, hunger.retract_kagune, "kagune_active", "kagune_inactive"],
    "hunger": [hunger.hunger_check, hunger.step_hunger, "already_in_frenzy"],
    "feeding": [hunger.feed],
    "wounds": [wounds.wound, wounds.heal, wounds.edit_wound, "out", "no_wounds", "npcs_only"],
    "real-dice": ["more_dice_needed", "too_many_dice", "no_such_face"],
}

GHOULS = System(
    key="ghouls",
    title=_("Ghouls"),
    summary=_("Pools of d6, Hunger and Wounds. Ghouls, and the people who hunt them."),
    sheet=Sheet,
    build=build,
    create=creation.create,
    improvise=creation.improvise,
    enter=creation.enter,
    is_out=lambda sheet: sheet.out,
    kind_field="kind",
    die_gauges=["hunger_die"],
    house_rules=HouseRules,
    tracks=card.tracks,
    gauges=card.gauges,
    check=checks.check,
    request=checks.Request,
    difficulty=["danger"],
    by_name=typed.by_name,
    books=typed.BOOKS,
    lists={"hunger_dice": sorted(get_args(HungerDie), reverse=True)},
    explorers=[Explorer(explorers.by_pool), Explorer(explorers.frenzy_within)],
    sample=SAMPLE,
    actions=actions_in(_TOPICS),
    topics=index_of(_TOPICS),
)
