"""Links and saved files, in version 1 of their format (docs/links.md)."""

import base64
import json
import zlib
from collections.abc import Sequence
from pathlib import Path

from ._subjects import Subject

#: The page opens no larger state.
_MAX_STATE_BYTES = 64 << 20
#: Chromium opens no longer address.
_MAX_FRAGMENT_LENGTH = 2_000_000


def fragment_of(subjects: Sequence[Subject]) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(_encode(_state_of(subjects)))).decode().rstrip("=")
    if len(packed) > _MAX_FRAGMENT_LENGTH:
        raise ValueError(
            f"this takes {len(packed):,} characters in a link, and a browser opens at most {_MAX_FRAGMENT_LENGTH:,}. "
            "Save it as a file and drop that on the page, or forward a port and use show(…, port=PORT)"
        )
    return "#v1=" + packed


def saved_file_of(subjects: Sequence[Subject]) -> Subject:
    """One that stands alone needs no state around it, and so may be as large as the page can open."""
    if len(subjects) == 1 and not subjects[0].sources:
        return subjects[0]
    return Subject("state.irpad", _encode({"irpad": 1, **_state_of(subjects)}))


def _state_of(subjects: Sequence[Subject]) -> dict[str, object]:
    *earlier, shown = subjects
    state = _named_text(shown)
    if earlier:
        state |= {"compared": _named_text(earlier[0]), "view": "diff"}
    if shown.sources:
        state["sources"] = [{"name": name, "text": text, "own": True} for name, text in shown.sources.items()]
    return state


def _named_text(subject: Subject) -> dict[str, object]:
    content = subject.content
    if isinstance(content, Path):
        _check_size(content.stat().st_size)
        content = content.read_bytes()
    if isinstance(content, bytes) and content.isascii() and subject.name.endswith((".mlir", ".hlo", ".pir")):
        content = content.decode()
    if isinstance(content, str):
        return {"name": subject.name, "text": content}
    return {"name": subject.name, "text": "", "file": content.decode("latin-1")}


def _encode(state: dict[str, object]) -> bytes:
    encoded = json.dumps(state, ensure_ascii=False).encode(errors="replace")
    _check_size(len(encoded))
    return encoded


def _check_size(size: int) -> None:
    if size > _MAX_STATE_BYTES:
        raise ValueError(
            "this is over the 64 MB that a link or a comparison may hold; show one file alone, with no base"
        )
