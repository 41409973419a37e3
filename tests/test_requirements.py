import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}


def locked(name, machine):
    lines = (ROOT / "requirements/run.txt").read_text().splitlines()
    pins = [Requirement(line.removesuffix("\\")) for line in lines if line.startswith(f"{name}==")]
    [pin] = [pin for pin in pins if not pin.marker or pin.marker.evaluate(machine)]
    return str(pin.specifier).removeprefix("==")


def test_an_intel_mac_gets_the_last_argon2_with_a_wheel_for_it():
    assert locked("argon2-cffi-bindings", INTEL_MAC) == "25.1.0"


def test_an_install_without_the_lock_gets_the_same_swagger_ui():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert f"swagger-ui-bundle-v2=={locked('swagger-ui-bundle-v2', {})}" in dependencies
