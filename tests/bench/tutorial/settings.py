import os
from pathlib import Path

from chessdada.ops.environment import database

SECRET_KEY = "Only for the benchmark"
INSTALLED_APPS = ["tests.bench.tutorial"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

Path(os.environ["CHESSDADA_DATA_DIR"]).mkdir(exist_ok=True)
_ours = database(Path(os.environ["CHESSDADA_DATA_DIR"]))
_ours["OPTIONS"].pop("pool", None)
DATABASES = {"default": {**_ours, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": False}}

CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
if _redis := os.environ.get("REDIS_URL"):
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        # With the defaults it drops messages under this load, and an idle read times out.
        "CONFIG": {
            "hosts": [{"address": _redis, "socket_timeout": None, "max_connections": 9999}],
            "capacity": 10_000,
        },
    }
