"""Settings with nothing of the product's but its database."""

from config import environment, folders

SECRET_KEY = "nothing is signed"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "tests.bench.bare.view"
DATABASES = {"default": environment.database(folders.data_folder())}
REST_FRAMEWORK = {
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "UNAUTHENTICATED_USER": None,
}
