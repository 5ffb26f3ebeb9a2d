import atexit
import os
import shutil
import tempfile
import uuid

os.environ["MINDSOCCER_DATA_DIR"] = _data_dir = tempfile.mkdtemp(prefix="mindsoccer-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

from mindsoccer.settings import *  # noqa: E402, F403
from mindsoccer.settings import CACHES, DATA_DIR, DATABASES, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads race as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # A test is one long transaction, and the names of its savepoints soon fill the usual 128 places.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA temp_store=MEMORY; PRAGMA cache_size=-64000"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_mindsoccer_{os.getpid()}"}
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 30
# `_empty_cache` changes it for each test.
CACHE_SPACE = {"name": uuid.uuid4().hex}
for _cache in CACHES.values():
    _cache["KEY_FUNCTION"] = lambda key, prefix, version: f"{CACHE_SPACE['name']}:{prefix}:{version}:{key}"
# Whatever the caller's environment says. The `fedapay` fixture sets a stand-in.
MONEY, MLM_VALUE = True, None
FEDAPAY_SECRET_KEY = FEDAPAY_WEBHOOK_SECRET = FEDAPAY_API_URL = ""
