from endpoints.operations import operations_in
from sessions.core.feature import Feature
from sessions.search import operations, pages

FEATURE = Feature(operations=operations_in(operations), pages=pages.urlpatterns)
