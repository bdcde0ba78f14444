from endpoints.operations import operations_in
from sessions.core.feature import Feature, Region
from sessions.rulebook import operations, pages, printing

FEATURE = Feature(
    operations=[*operations_in(operations), *operations.CHARTS],
    pages=[*pages.urlpatterns, *printing.urlpatterns],
    regions=[
        Region("welcome.system", "rulebook/links.html#of_system"),
        Region("sheet.foot", "rulebook/links.html#on_sheet", order=40),
    ],
)
