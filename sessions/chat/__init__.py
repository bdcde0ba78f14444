"""Sending a campaign's public rolls to Discord and Telegram."""
