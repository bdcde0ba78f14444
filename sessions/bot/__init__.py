"""Playing from a chat: a bot that listens, and knows the sheets of those who have linked."""
