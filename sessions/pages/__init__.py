"""The pages of play. What they change goes through the operations."""
