import atexit
import os
import shutil
import tempfile

# Set before the real settings load, so that no test can touch a host's data.
os.environ["SSQ_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="ssq-test-")
os.environ["DATABASE_URL"] = os.environ.get("SSQ_TEST_DATABASE_URL", "")
os.environ["SSQ_BACKUP_DIR"] = ""
for _name in ("DEMO", "DEBUG", "ALLOWED_HOSTS", "URL", "PROXIES", "TUNNEL", "SECRET_KEY"):
    os.environ[f"SSQ_{_name}"] = ""
# Playwright keeps an event loop running in the test's thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from ssq_site.settings import *  # noqa: E402, F403
from ssq_site.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that locks behave as they do in play.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 30

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
