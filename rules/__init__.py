"""The games themselves, in plain Python: dice, and one folder per system."""
