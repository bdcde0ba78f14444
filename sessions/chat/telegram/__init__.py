"""All that is Telegram's own. Another service would be a package beside this one."""
