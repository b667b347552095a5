import os
import shutil

import pytest
from checks import REQUIRED
from hypothesis import HealthCheck, settings

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _tesseract_only_where_asked_for(request, monkeypatch, tmp_path):
    """Other tests give the same result whether or not Tesseract is installed."""
    if not request.node.get_closest_marker("tesseract"):
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    elif not shutil.which("tesseract") and not os.environ.get(REQUIRED):
        pytest.skip("needs Tesseract with eng, fas, hin, tam and osd")
