from endpoints.operations import operations_in
from sessions.bot import (
    linking,
    pages,  # noqa: F401  It has a reply, and no page of its own.
    regions,
    setting_up,
    worker,
)
from sessions.core.feature import Feature, Region

FEATURE = Feature(
    operations=operations_in(linking, setting_up),
    regions=[
        Region("chat.bots", "bot/setting_up.html#bots", regions.on_chat_page),
        Region("chat.telegram", "bot/setting_up.html#token"),
        Region("dashboard.board", "bot/setting_up.html#trouble", regions.on_dashboard, order=3),
        Region("sheet.panels", "bot/links.html#on_sheet", regions.on_sheet, order=25),
        Region("account", "bot/links.html#on_account", regions.on_account, order=90),
    ],
    # They belong to this server's bots, and a copy of a campaign has none.
    not_archived=[
        f"bot.{model}"
        for model in ("Bot", "Button", "Link", "LinkCode", "Message", "SeenChat", "SetUp", "Update")
    ],
    services=[worker.running],
)
