"""Characters from other tools' files."""

from rules.foreign import ForeignFormat
from rules.wod.imports import foundry, vtmcl

FORMATS = [
    ForeignFormat("vtmcl", vtmcl.recognises, vtmcl.read),
    ForeignFormat("Foundry VTT (worldofdarkness)", foundry.recognises, foundry.read),
]
