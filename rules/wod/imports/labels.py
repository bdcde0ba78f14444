"""What other tools' keys, in lower case, are called here."""

from rules.refusals import gettext_noop as _
from rules.wod import names

OTHER_TRAITS = _("Other traits")

_USUAL_ABILITIES = {name.replace("_", ""): name for name in names.SECTION_OF} | {
    "craft": "crafts",
    "enigmas_mta": "enigmas",
}
_OTHER_ABILITIES = {
    "dodge": ("talents", _("Dodge")),
    "intuition": ("talents", _("Intuition")),
    "legerdemain": ("talents", _("Legerdemain")),
    "persuasion": ("talents", _("Persuasion")),
    "archery": ("skills", _("Archery")),
    "commerce": ("skills", _("Commerce")),
    "demolitions": ("skills", _("Demolitions")),
    "ride": ("skills", _("Ride")),
    "security": ("skills", _("Security")),
    "bureaucracy": ("knowledges", _("Bureaucracy")),
    "hearthwisdom": ("knowledges", _("Hearth Wisdom")),
    "linguistics": ("knowledges", _("Linguistics")),
    "religion": ("knowledges", _("Religion")),
    "seneschal": ("knowledges", _("Seneschal")),
    "theology": ("knowledges", _("Theology")),
}
REALMS = {realm.removesuffix("_realm"): realm for realm in names.REALMS}
# Each becomes a field of the heading.
FACTS = {name: name for name in sorted(names.HEADING)} | {
    "packname": "pack",
    "packtotem": "totem",
    "player": _("Player"),
    "chronicle": _("Chronicle"),
    "sex": _("Sex"),
    "residence": _("Residence"),
    "motley": _("Motley"),
    "bloodline": _("Bloodline"),
    "changingbreed": _("Changing breed"),
    "derangement": _("Derangement"),
    "affinity": _("Affinity Sphere"),
    "antithesis": _("Antithesis"),
    "experience": _("Experience in the file"),
    "bearingname": _("Bearing"),
    "bearingmodifier": _("Bearing's modifier"),
    "auraname": _("Aura"),
    "auramodifier": _("Aura's modifier"),
}
POOLS = {
    "nightmare": _("Nightmare"),
    "faith": _("Faith"),
    "conviction": _("Conviction"),
    "instinct": _("Instinct"),
    "torment": _("Torment"),
    "essence": _("Essence"),
}


def ability(key: str) -> tuple[str, str] | None:
    """The section of a known Ability, and its usual id or else a name to translate."""
    if usual := _USUAL_ABILITIES.get(key.lower()):
        return names.SECTION_OF[usual], usual
    return _OTHER_ABILITIES.get(key.lower())
