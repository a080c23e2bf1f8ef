"""Puts the page before the user: in a notebook's output, or in a browser."""

import contextlib
import html
import sys
import time
import webbrowser

from ._server import Server

#: With no terminal to ask at, a script ends once the browser has fetched all that it needs, or has not come.
_QUIET_SECONDS = 3
_PATIENCE_SECONDS = 30

_REMOTE_KERNEL = (
    "If the frame stays empty, the kernel has been restarted or is on another machine. "
    "For a remote kernel, pass base= to irpad.show."
)


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def show_inline(site: str, fragment: str, height: int, *, with_hint: bool) -> None:
    address = html.escape(f"{site}?embed{fragment}")
    markup = (
        f'<iframe src="{address}" title="irpad" allow="clipboard-write" width="100%" height="{int(height)}"'
        ' style="border: 1px solid #8884; border-radius: 6px; box-sizing: border-box"></iframe>'
    )
    if with_hint:
        markup += f'<div style="font-size: smaller; opacity: 0.7">{_REMOTE_KERNEL}</div>'
    sys.modules["IPython"].display.display({"text/html": markup, "text/plain": "<irpad>"}, raw=True)


def open_browser(address: str, server: Server | None, wait: bool | None) -> None:
    if not webbrowser.open(address) or server:
        print(f"irpad is at {address}", file=sys.stderr, flush=True)
    is_at_prompt = hasattr(sys, "ps1") or sys.flags.interactive
    if server and (not is_at_prompt if wait is None else wait):
        _wait_for(server)


def _wait_for(server: Server) -> None:
    if sys.stdin and sys.stdin.isatty():
        with contextlib.suppress(EOFError):
            input("Press Enter to go on. ")
        return
    while time.monotonic() - server.last_use < (
        _QUIET_SECONDS if server.is_stored and server.is_offer_fetched else _PATIENCE_SECONDS
    ):
        time.sleep(0.1)
