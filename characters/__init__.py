"""The stored sheet. It knows nothing of tables or of who may see it."""
