from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

TESTS = Path(__file__).parent
QUICK_FOLDERS = {TESTS / name for name in (".", "notation", "scoring", "season", "tranquility")}


def pytest_collection_modifyitems(items):
    """All but the rules, the readers and the invariants is slow. A few of those say so too."""
    for item in items:
        if item.path.parent not in QUICK_FOLDERS:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """Widgets prune the drafts in the user's folder, so tests and their kernels get another."""
    folder = tmp_path_factory.mktemp("state")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(folder))  # Linux and macOS
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
        yield folder
