"""Ghouls: a light game of d6 pools about ghouls and the people who hunt them."""

from typing import get_args

from rules.ghouls import card, checks, corrections, creation, explorers, hunger, qualities, wounds
from rules.ghouls.house_rules import HouseRules
from rules.ghouls.sample import SAMPLE
from rules.ghouls.sheet import HungerDie, Sheet
from rules.refusals import gettext_noop as _
from rules.system import Explorer, System

# Each section of the reference, with the actions and refusals that it explains.
_TOPICS = {
    "characters": "correct not_a_ghoul",
    "qualities": "add_quality edit_quality remove_quality",
    "gear": "add_gear edit_gear remove_gear kagune_stays",
    "check": "check pool_too_large",
    "kagune": "activate_kagune retract_kagune kagune_active kagune_inactive",
    "hunger": "hunger_check step_hunger already_in_frenzy",
    "feeding": "feed",
    "wounds": "wound heal edit_wound out no_wounds",
    "real-dice": "more_dice_needed too_many_dice no_such_face",
}

GHOULS = System(
    key="ghouls",
    title=_("Ghouls"),
    summary=_("Pools of d6, Hunger and Wounds. Ghouls, and the people who hunt them."),
    sheet=Sheet,
    create=creation.create,
    improvise=creation.improvise,
    house_rules=HouseRules,
    tracks=card.tracks,
    gauges=card.gauges,
    check=checks.check,
    request=checks.Request,
    difficulty=["danger"],
    lists={"hunger_dice": sorted(get_args(HungerDie), reverse=True)},
    explorers=[Explorer(explorers.by_pool), Explorer(explorers.frenzy_within)],
    topics={name: topic for topic, names in _TOPICS.items() for name in names.split()},
    sample=SAMPLE,
    actions=[
        checks.check,
        hunger.hunger_check,
        hunger.activate_kagune,
        hunger.retract_kagune,
        hunger.feed,
        hunger.step_hunger,
        wounds.wound,
        wounds.heal,
        wounds.edit_wound,
        qualities.add_quality,
        qualities.edit_quality,
        qualities.remove_quality,
        qualities.add_gear,
        qualities.edit_gear,
        qualities.remove_gear,
        corrections.correct,
    ],
)
