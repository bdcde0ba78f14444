from config import urls
from tests.bench.bare import view

urlpatterns = view.urlpatterns + urls.urlpatterns
