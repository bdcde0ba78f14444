"""Posts: notes in character and in whispers, and reading them as a story."""
