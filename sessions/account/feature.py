from endpoints.operations import operations_in
from sessions.account import deleting, naming, notices, pages, tokens
from sessions.core.feature import Feature, Region

FEATURE = Feature(
    operations=operations_in(naming, tokens, notices, deleting),
    pages=pages.urlpatterns,
    regions=[
        Region("home", "account/notices.html", notices.on_any_screen, order=1),
        Region("campaign.lead", "account/notices.html", notices.on_any_screen, order=1),
        Region("dashboard.board", "account/notices.html", notices.on_any_screen, order=1),
        Region("sheet.heading", "account/notices.html", notices.on_sheet, order=30),
        Region("home", "account/guest.html", order=1000),
    ],
    # An archive has people's names, and no way to log in as them.
    not_archived=[
        *("accounts.Token", "accounts.LoginLink", "accounts.Notice", "doors.Receipt"),
        *("accounts.User.username", "accounts.User.key", "accounts.User.password"),
        *("accounts.User.joined", "accounts.User.last_login"),
    ],
)
