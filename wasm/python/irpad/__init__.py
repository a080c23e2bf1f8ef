"""Shows compiler IR in a notebook or a browser.

    import irpad

    irpad.show(jax.jit(step).lower(*arguments))

The page runs wholly in the browser. This package only hands it the IR, and imports no framework.
"""

from ._display import in_notebook, open_browser, show_inline
from ._server import DEFAULT_PORT, server_on
from ._state import fragment_of, saved_file_of
from ._subjects import subject_of

__all__ = ["link", "show"]

_SERVED_BY_THE_COMMAND = "http://127.0.0.1:8080/"


def show(
    ir: object,
    after: object = None,
    *,
    base: str | None = None,
    sources: bool | None = None,
    height: int = 640,
    port: int = DEFAULT_PORT,
    wait: bool | None = None,
) -> None:
    """Shows `ir` under the notebook's cell, or from a script in a browser.

    Args:
        ir: Text, a path, JAX's lowered or compiled object, an MLIR module, a concrete function or a GraphDef.
        after: Another such thing, which is then shown as a change to `ir`.
        base: The address of a hosted site, for a kernel on another machine than the browser. The IR then travels in
            the address's fragment. Without it, this process serves the page on the loopback address.
        sources: Whether the Python files that a JAX program was traced from are shown beside it. By default they are,
            unless `base` is given, since they would then be saved with the notebook.
        height: Of the frame in a notebook, in pixels.
        port: The port to serve on. By default it is a free one.
        wait: Whether to return only once the page is no longer needed. By default a script waits, and a prompt or a
            notebook does not.
    """
    with_sources = base is None if sources is None else sources
    subjects = [subject_of(one, with_sources) for one in (ir, after) if one is not None]
    if not subjects:
        raise TypeError("irpad cannot show None")
    if base is not None:
        server, site, fragment = None, _site_at(base), fragment_of(subjects)
    else:
        server = server_on(port)
        site, fragment = server.address, "#url=" + server.offer(saved_file_of(subjects))
    if in_notebook():
        show_inline(site, fragment, height, with_hint=server is not None and len(server.offers) == 1)
    else:
        open_browser(site + fragment, server, wait)


def link(ir: object, after: object = None, *, base: str = _SERVED_BY_THE_COMMAND, sources: bool = False) -> str:
    """Gives a link that holds `ir` in its fragment, for the site at `base`. The arguments are those of `show`."""
    subjects = [subject_of(ir, sources), *([] if after is None else [subject_of(after, sources)])]
    return _site_at(base) + fragment_of(subjects)


def _site_at(base: str) -> str:
    if not base.startswith(("https://", "http://")) or "#" in base or "?" in base:
        raise ValueError(f"base is the address of a site, such as https://example.org/irpad/, but it is {base!r}")
    return base
