"""The baseline for a roll: the least that a DRF view can do and still keep a log."""
