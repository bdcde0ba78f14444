"""2d6: a generic system of two dice and a trait, played here as a space opera."""

from itertools import accumulate

from rules.refusals import gettext_noop as _
from rules.system import Explorer, System
from rules.topics import Topics, actions_in, index_of
from rules.two_d6 import (
    card,
    challenges,
    checks,
    contests,
    corrections,
    cravings,
    creation,
    explorers,
    force,
    initiative,
    lists,
    paper,
    skills,
    stats,
    training,
    typed,
    vices,
    world,
)
from rules.two_d6.build import build
from rules.two_d6.house_rules import HouseRules
from rules.two_d6.lore import Lore
from rules.two_d6.sample import SAMPLE
from rules.two_d6.sheet import Sheet
from rules.two_d6.view import View

_TOPICS: Topics = {
    "check": [checks.check],
    "modifiers": [lists.add_modifier, lists.edit_modifier, lists.remove_modifier, "no_difficulty"],
    "contest": [contests.contest, challenges.challenge, challenges.answer, challenges.throw_again],
    "will": [checks.retry, "nothing_to_retry"],
    "stats": [corrections.correct],
    "force": [force.spend_force, force.restore_force, "no_force", "not_enough_force", "force_full"],
    "injuries": [
        lists.injure,
        lists.edit_injury,
        lists.heal,
        lists.add_item,
        lists.edit_item,
        lists.remove_item,
    ],
    "creation": [
        creation.throw_stats,
        creation.assign,
        creation.assign_rest,
        creation.start_again,
        creation.finish,
        "already_thrown",
        "over_cap",
        "thrown_apart",
        "unfinished",
    ],
    "skills": [
        training.take_profession,
        training.throw_skill_count,
        training.throw_unrelated,
        training.throw_skills,
        training.name_skill,
        skills.add_skill,
        skills.raise_skill,
        skills.edit_skill,
        skills.remove_skill,
    ],
    "vices": [
        training.draw_vice,
        vices.give_vice,
        vices.drop_vice,
        "no_ninth_vice",
        "no_vice_to_draw",
        "vice_does_not_fit",
    ],
    "cravings": [
        cravings.hold_back,
        cravings.indulge,
        cravings.pass_day,
        cravings.new_day,
        vices.adjust_vice,
        vices.penalize,
        vices.lift_penalty,
        vices.cure_vice,
        "cured",
    ],
    "tables": [
        world.add_vice,
        world.edit_vice,
        world.contradict,
        world.add_profession,
        world.edit_profession,
        world.add_race,
        world.edit_race,
        world.remove_row,
    ],
}

TWO_D6 = System(
    key="two_d6",
    title=_("2d6"),
    summary=_("Two dice and a trait, chained criticals, and vices that buy skills. A space opera."),
    sheet=Sheet,
    build=build,
    create=creation.create,
    improvise=creation.improvise,
    enter=paper.enter,
    kind_field="race",
    is_draft=lambda sheet: sheet.draft is not None,
    house_rules=HouseRules,
    lore=Lore,
    tracks=card.tracks,
    gauges=card.gauges,
    check=checks.check,
    request=checks.Request,
    difficulty=["difficulty"],
    by_ids=Sheet.by_ids,
    by_name=typed.by_name,
    books=typed.BOOKS,
    initiative=initiative.by_reaction,
    view=View,
    lists={
        "apart": stats.APART,
        "stats": stats.ASSIGNED + stats.APART,
        "skills_for_vices": list(accumulate(training.SKILLS_BY_VICE)),
    },
    explorers=[Explorer(explorers.by_difficulty), Explorer(explorers.by_opponent)],
    sample=SAMPLE,
    actions=actions_in(_TOPICS),
    topics=index_of(_TOPICS),
)
