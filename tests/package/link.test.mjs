import assert from "node:assert/strict";
import test from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import { importSource } from "../support/source.mjs";

const { decodeLink, encodeLink, isLink } = await importSource("wasm/src/link.ts");

const linkOf = (json) => `#v1=${deflateSync(json, { level: 1 }).toString("base64url")}`;
const refused = (fault) => ({ name: "LinkError", fault });

/** Links like this one are in people's notes and chats. Never change it. */
const FROZEN = {
  fragment:
    "#v1=eJyrVipJrShRslLS11dILzq87fD8VIUP82c0xOTFKKWk5ubr5RfEKGloKlgpaGgq6NopaGjG5CnpKBVX5pUkVihZKeXmZBYp6SiVZaaWK1kppRclFmSApFNzUpNLMvPzlKwMTWoBxpQhEQ",
  state: { text: '// größe 😀\n"demo.op"() : () -> ()\n', syntax: "mlir", view: "graph", selection: 14 },
};

test("a version 1 link opens as it always has", async () => {
  assert.deepEqual(await decodeLink(FROZEN.fragment), FROZEN.state);
});

test("a link is base64url of JSON in zlib format", async () => {
  const [, payload] = (await encodeLink(FROZEN.state)).match(/^#v1=([\w-]+)$/);
  assert.deepEqual(JSON.parse(inflateSync(Buffer.from(payload, "base64url"))), FROZEN.state);
});

test("any text comes back from its link, lone surrogates too", async () => {
  const unit = fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code));
  const roundTrips = async (text) => assert.deepEqual(await decodeLink(await encodeLink({ text })), { text });
  await fc.assert(fc.asyncProperty(fc.string({ unit, maxLength: 50_000, size: "max" }), roundTrips), {
    seed: 1,
    numRuns: 10,
  });
});

test("a link that is cut anywhere is damaged", async () => {
  for (let length = 0; length < FROZEN.fragment.length; length++) {
    await assert.rejects(decodeLink(FROZEN.fragment.slice(0, length)), refused("damaged"), `cut at ${length}`);
  }
});

test("a link with a wrong character is damaged, or still means the same", async () => {
  for (let at = "#v1=".length; at < FROZEN.fragment.length; at++) {
    const changed = [...FROZEN.fragment].with(at, FROZEN.fragment[at] === "A" ? "B" : "A").join("");
    await decodeLink(changed).then(
      (state) => assert.deepEqual(state, FROZEN.state),
      (error) => assert.equal(error.fault, "damaged"),
    );
  }
});

test("a link without text is damaged", async () => {
  for (const json of ["null", "[]", "7", "{}", '{"text":7}', "not JSON"]) {
    await assert.rejects(decodeLink(linkOf(json)), refused("damaged"), json);
  }
});

test("known keys with senseless values are dropped, and unknown keys are carried", async () => {
  const state = await decodeLink(linkOf('{"text":"ab","view":7,"syntax":null,"selection":3,"later":[1]}'));
  assert.deepEqual(state, { text: "ab", later: [1] });
});

test("a later version is told from damage", async () => {
  assert.ok(isLink("#v2=abc") && !isLink("#example=v2="));
  await assert.rejects(decodeLink("#v2=abc"), refused("unknown-version"));
});

test("64 MB is the limit both ways", async () => {
  const text = "a".repeat(64 * 1024 * 1024);
  await assert.rejects(encodeLink({ text }), refused("too-large"));
  await assert.rejects(decodeLink(linkOf(JSON.stringify({ text }))), refused("too-large"));
});
