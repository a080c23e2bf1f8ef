"""Tests of the installed wheel. Each framework's object is stood in for by one with the same methods."""

import base64
import html
import json
import random
import re
import sys
import tempfile
import unittest
import zlib
from pathlib import Path
from types import SimpleNamespace as Fake
from unittest import mock
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import irpad

TEXT = '"demo.é"() : () -> ()\r\n'
HERE = f'"demo.a"() : () -> () loc("{__file__}":1:0) loc("{json.__file__}":1:0)'
fetch = build_opener(ProxyHandler({})).open


class Lowered:
    def as_text(self, *, debug_info=False):
        return HERE if debug_info else TEXT


def state_of(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split("#v1=")[1] + "==")))


def shown_inline(*args, **options):
    """The address of the frame."""
    outputs = []
    display = Fake(display=lambda bundle, raw: outputs.append(bundle["text/html"]))
    with mock.patch.dict(sys.modules, IPython=Fake(get_ipython=lambda: Fake(kernel=1), display=display)):
        irpad.show(*args, **options)
    return html.unescape(re.fullmatch(r'<iframe src="([^"<]*)".*', outputs[0])[1])


def served_at(address):
    with fetch(address.replace("?embed#url=", "")) as response:
        return response.read()


class Links(unittest.TestCase):
    def test_text_is_kept_as_it_is(self):
        link = irpad.link(TEXT, base="https://example.org/irpad/")
        self.assertTrue(link.startswith("https://example.org/irpad/#v1="))
        self.assertEqual(state_of(link)["text"], TEXT)

    def test_each_kind_of_object(self):
        graph_def = Fake(SerializeToString=lambda: b"\n\xff")
        for thing, key, content in [
            (Lowered(), "text", HERE),
            (Fake(as_text=lambda: "HloModule m"), "text", "HloModule m"),
            (Fake(operation=Fake(get_asm=lambda enable_debug_info: TEXT)), "text", TEXT),
            (Fake(graph=Fake(as_graph_def=lambda add_shapes: graph_def)), "file", "\n\xff"),
            (graph_def, "file", "\n\xff"),
        ]:
            self.assertEqual(state_of(irpad.link(thing))[key], content)

    def test_the_second_is_compared_with_the_first(self):
        state = state_of(irpad.link("// a", "// b"))
        self.assertEqual((state["compared"]["text"], state["text"], state["view"]), ("// a", "// b", "diff"))

    def test_sources_leave_the_machine_only_when_asked_for(self):
        self.assertNotIn("sources", state_of(irpad.link(Lowered())))
        self.assertNotIn("sources", state_of(shown_inline(Lowered(), base="https://example.org/")))
        sources = state_of(irpad.link(Lowered(), sources=True))["sources"]
        self.assertEqual([source["name"] for source in sources], ["test_irpad.py"])

    def test_text_does_not_choose_files_to_read(self):
        self.assertNotIn("sources", state_of(irpad.link(HERE, sources=True)))

    def test_what_cannot_be_shown_says_why(self):
        self.assertRaises(FileNotFoundError, irpad.link, "no/such.mlir")
        self.assertRaisesRegex(TypeError, "get_concrete_function", irpad.link, Fake(get_concrete_function=None))
        self.assertRaisesRegex(ValueError, "address of a site", irpad.link, TEXT, base="javascript:alert(1)")
        noise = random.Random(1).randbytes(2_000_000)
        self.assertRaisesRegex(ValueError, "drop that on the page", irpad.link, noise)


class Serving(unittest.TestCase):
    def test_ir_is_only_at_its_own_address(self):
        address = shown_inline(TEXT)
        site, path = address.split("?embed#url=")
        self.assertRegex(site, r"^http://127\.0\.0\.1:\d+/$")
        self.assertEqual(served_at(address), TEXT.encode())
        self.assertNotEqual(shown_inline(TEXT), address)
        for other in ["shown/", "shown/x/text.mlir", path.rsplit("/", 1)[0], "../__init__.py", "lessons/"]:
            with self.assertRaises(HTTPError) as caught:
                fetch(site + other)
            caught.exception.close()
            self.assertEqual(caught.exception.code, 404)

    def test_a_folder_stands_for_its_model(self):
        with tempfile.TemporaryDirectory(suffix=' "a" #é') as folder:
            self.assertRaisesRegex(FileNotFoundError, "has none of", irpad.link, folder)
            Path(folder, "saved_model.pb").write_bytes(b"\x08\x01")
            self.assertEqual(served_at(shown_inline(folder)), b"\x08\x01")

    def test_a_jax_program_comes_with_its_source(self):
        (source,) = json.loads(served_at(shown_inline(Lowered())))["sources"]
        self.assertEqual(source["text"], Path(__file__).read_text(encoding="utf-8"))

    def test_no_framework_is_imported(self):
        shown_inline(TEXT)
        self.assertEqual({"jax", "jaxlib", "tensorflow", "mlir", "numpy", "IPython"} & set(sys.modules), set())
