"""From what a user holds to a file that the page can open. A framework's object is known by its methods alone."""

import inspect
import linecache
import os
import re
import sysconfig
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

_FILES_OF_FOLDER = ("saved_model.pb", "saved_model.pbtxt", "inference.json")
_LIKE_A_PATH = re.compile(r"[^\s%@\"<]+\.\w+")
_QUOTED_PYTHON_FILE = re.compile(r'"([^"\n]+\.py)"')


@dataclass(frozen=True)
class Subject:
    name: str
    #: Text, or the bytes of a file, or where such a file is.
    content: str | bytes | Path
    #: The texts of the user's own Python files, by name.
    sources: dict[str, str] = field(default_factory=dict)


def subject_of(thing: Any, with_sources: bool) -> Subject:
    if isinstance(thing, os.PathLike) or (isinstance(thing, str) and _names_a_file(thing)):
        return _subject_at(Path(thing).expanduser())
    if isinstance(thing, str):
        return Subject("text.mlir", thing)
    if isinstance(thing, bytes | bytearray | memoryview):
        return Subject("bytes", bytes(thing))
    if hasattr(thing, "as_text") or hasattr(thing, "mlir_module"):
        return _jax_subject(thing, with_sources)
    if hasattr(thing, "operation"):
        return Subject("module.mlir", thing.operation.get_asm(enable_debug_info=True))
    graph = getattr(thing, "graph", thing)
    if hasattr(graph, "as_graph_def"):
        return Subject("graph.pb", graph.as_graph_def(add_shapes=True).SerializeToString())
    if hasattr(thing, "SerializeToString"):
        return Subject("graph.pb", thing.SerializeToString())
    raise TypeError(f"irpad cannot show a {type(thing).__name__}: {_advice_on(thing)}")


def _names_a_file(text: str) -> bool:
    """No IR is one word with an extension, so a mistyped path is not taken for text."""
    return "\n" not in text and (_LIKE_A_PATH.fullmatch(text) is not None or os.path.exists(text))


def _subject_at(path: Path) -> Subject:
    path = path.resolve(strict=True)
    if not path.is_dir():
        return Subject(path.name, path)
    for name in _FILES_OF_FOLDER:
        if (path / name).is_file():
            return Subject(f"{path.name}.{name}", path / name)
    raise FileNotFoundError(f"the folder {path} has none of {', '.join(_FILES_OF_FOLDER)}")


def _jax_subject(program: Any, with_sources: bool) -> Subject:
    if not hasattr(program, "as_text"):
        name, text = "exported.mlir", program.mlir_module()
    elif "debug_info" in inspect.signature(program.as_text).parameters:
        name, text = "lowered.mlir", program.as_text(debug_info=True)
    else:
        text = program.as_text()
        if not text:
            raise ValueError("this backend gives no text of what it has compiled; show the lowered object instead")
        name = "compiled.hlo" if text.startswith("HloModule") else "lowered.mlir"
    return Subject(name, text, _sources_named_in(text) if with_sources else {})


def _sources_named_in(text: str) -> dict[str, str]:
    """Only for IR that this process has traced. Text from elsewhere must not choose which files are read."""
    installed = tuple(sysconfig.get_path(kind) + os.sep for kind in ("stdlib", "purelib", "platlib"))
    sources: dict[str, str] = {}
    for path in dict.fromkeys(_QUOTED_PYTHON_FILE.findall(text)):
        # A notebook's cells are in this cache, and on no disk.
        if not path.startswith(installed) and "site-packages" not in path and (lines := linecache.getlines(path)):
            sources.setdefault(os.path.basename(path), "".join(lines))
    return sources


def _advice_on(thing: object) -> str:
    if hasattr(thing, "get_concrete_function"):
        return "pass its get_concrete_function(*arguments)"
    if hasattr(thing, "lower") and callable(thing):
        return "pass its lower(*arguments)"
    if hasattr(thing, "lower"):
        return "pass its lower()"
    return "pass text, a path, JAX's lowered or compiled object, an MLIR module, a concrete function or a GraphDef"
