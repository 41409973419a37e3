import sys

import pytest


@pytest.fixture(autouse=True)
def _imports_are_undone(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
