from endpoints.operations import operations_in
from sessions.core.feature import Feature, Region
from sessions.inbox import operations, pages

FEATURE = Feature(
    operations=operations_in(operations),
    pages=pages.urlpatterns,
    regions=[Region("home", "inbox/inbox.html#on_home", pages.on_home, order=5)],
)
