"""Finds the agent that a command names."""

import hashlib
import importlib
import inspect
import sys
from pathlib import Path
from types import ModuleType
from typing import Final, NamedTuple

from parlour.agents.agent import Agent, AgentMaker, maker_of
from parlour.agents.built_in import BotAgent, RandomAgent
from parlour.agents.language_model import Endpoint, LanguageModel
from parlour.client import ParlourError
from parlour.client._files import run_file, subclasses_in

BUILT_IN: Final[dict[str, type[Agent]]] = {"random": RandomAgent, "bot": BotAgent}


class Loaded(NamedTuple):
    label: str
    make: AgentMaker
    version: str = ""
    """It changes with the agent's file or model, so that old results are not taken for its own."""


def load_agent(name: str, endpoint: Endpoint) -> Loaded:
    """`random`, `bot`, `llm`, `llm:MODEL`, `FILE.py`, `FILE.py:Class` or `module:Class`. Raises `ParlourError`."""
    if name in BUILT_IN:
        return Loaded(name, maker_of(BUILT_IN[name]))
    if name.partition(":")[0] == "llm":
        model = name.partition(":")[2] or endpoint.model
        make = maker_of(LanguageModel, model, endpoint.base_url, endpoint.api_key, endpoint.seconds)
        LanguageModel(model, endpoint.base_url, endpoint.api_key)  # to hear of a missing setting now
        return Loaded(f"llm:{model}", make, digest(f"{model} {endpoint.base_url}".encode()))
    where, _, class_name = name.rpartition(":")
    if not (where and class_name.isidentifier()):
        where, class_name = name, ""
    if where.endswith(".py") or Path(where).is_file():
        module, label = run_file(Path(where)), class_name or Path(where).stem
    else:
        if not class_name and "." in where:
            where, _, class_name = where.rpartition(".")
        module, label = _imported(where, name), class_name or where
    source = Path(module.__file__).read_bytes() if module.__file__ else b""
    return Loaded(label, maker_of(_class_in(module, class_name, where)), digest(source))


def _imported(module: str, given: str) -> ModuleType:
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            advice = "give random, bot, llm, a .py file or module:Class"
            raise ParlourError(f"no agent is called {given!r}: {advice}") from None
        raise ParlourError(f"{module} can't be imported: {type(error).__name__}: {error}") from None


def _class_in(module: ModuleType, name: str, where: str) -> type[Agent]:
    kinds = [getattr(module, name, None)] if name else subclasses_in(module, Agent)
    if len(kinds) > 1:
        names = sorted(kind.__name__ for kind in kinds if kind)
        raise ParlourError(f"{where} has several agents ({', '.join(names)}): name one, as in {where}:{names[0]}")
    if not (kinds and isinstance(kind := kinds[0], type) and issubclass(kind, Agent)):
        raise ParlourError(
            f"{where} has no agent{f' called {name}' * bool(name)}: write a subclass of parlour.agents.Agent"
        )
    if inspect.isabstract(kind):
        raise ParlourError(f"{where}: {kind.__name__} has no method act(self, observation)")
    return kind


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
