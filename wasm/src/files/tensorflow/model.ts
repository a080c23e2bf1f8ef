// A GraphDef, a MetaGraph or a SavedModel, as a module of the tfg dialect.
import { DecodingError, decodeText, encodingOf } from "../../decoding.ts";
import { type Module, openDocument } from "../../module.ts";
import type { FileFormat } from "../../types.ts";
import { FORMAT_NAMES } from "../formats.ts";
import { harmless, inQuotes, Lines, type Notes } from "../notes.ts";
import * as encodings from "../protobuf/encodings.ts";
import { ProtobufReader, type ReadingRules } from "../protobuf/reader.ts";
import { AttributeWriter } from "./attributes.ts";
import { Body } from "./body.ts";
import { Constants } from "./constants.ts";
import { signatureOf, writeFunction } from "./functions.ts";
import { Registry } from "./registry.ts";
import { type Entries, type Graph, type MetaGraph, type Op, type SavedModel, types } from "./schema.ts";

/** The version of GraphDefs that TensorFlow 2.19 writes, whose registry the core has. */
const GRAPH_VERSION = 2129;
const SAVED_MODEL_VERSION = 1;

const RULES: ReadingRules = {
  containers: [types.SavedModel, types.MetaGraph, types.Graph, types.Library],
  bulky: { type: types.Tensor, head: ["dtype", "tensor_shape"] },
};

function asUtf8(text: Uint8Array): Uint8Array {
  if (encodingOf(text) !== "UTF-8") return new TextEncoder().encode(decodeText(text));
  return text[0] === 0xef ? text.subarray(3) : text;
}

function readMetaGraph(reader: ProtobufReader, format: FileFormat, notes: Notes): MetaGraph | undefined {
  if (format === "metagraph") return reader.read(types.MetaGraph) as MetaGraph;
  if (format !== "saved-model") return { graphDef: reader.read(types.Graph) as unknown as Graph };
  const { savedModelSchemaVersion: version, metaGraphs } = reader.read(types.SavedModel) as unknown as SavedModel;
  if (version > SAVED_MODEL_VERSION) {
    notes.remark(`The SavedModel is of version ${version}, which is newer than irpad. It was read as version 1.`);
  }
  const tags = metaGraphs.slice(0, 8).map(({ metaInfoDef }) => inQuotes(metaInfoDef?.tags.join(", ") ?? ""));
  if (tags.length > 1) {
    notes.remark(`Only the graph with the tags ${tags[0]} is shown, and not those with ${tags.slice(1).join(" or ")}.`);
  }
  return metaGraphs[0];
}

function writeVersion({ version, versions }: Graph, notes: Notes): string {
  const { producer = version, minConsumer = 0, badConsumers = [] } = versions ?? {};
  if (minConsumer > GRAPH_VERSION) {
    notes.remark(
      `The graph asks for a reader of version ${minConsumer}, and irpad knows version ${GRAPH_VERSION}, of ` +
        "TensorFlow 2.19. Ops that are newer are shown, but not verified.",
    );
  }
  const bad = badConsumers.length > 0 ? `, bad_consumers = [${badConsumers.join(", ")}]` : "";
  return `#tf_type.version<producer = ${producer}, min_consumer = ${minConsumer}${bad}>`;
}

function writeModule(registry: Registry, graph: Graph, ops: Op[], reader: ProtobufReader, notes: Notes): string {
  const { function: functions = [], gradient = [] } = graph.library ?? {};
  const nodes = graph.node.concat(functions.flatMap(({ nodeDef }) => nodeDef));
  const constants = new Constants(nodes, reader.bulks, registry, notes);
  const attributes = new AttributeWriter(registry, constants, notes);
  const ownOps = ops
    .filter(({ name }) => !registry.findSignature(name))
    .concat(functions.flatMap(({ signature }) => signature ?? []));
  const declared = new Map(ownOps.map((op) => [op.name, signatureOf(op, attributes)]));
  const lines = new Lines();
  const context = { registry, attributes, declared, lines, notes };

  lines.add("module {");
  lines.add(`  tfg.graph ${writeVersion(graph, notes)} {`);
  new Body(context).write(graph.node);
  lines.add("  }");
  const gradients = new Map(gradient.map(({ functionName, gradientFunc }) => [functionName, gradientFunc]));
  for (const definition of functions) {
    const { signature } = definition;
    if (signature?.name) writeFunction(definition, signature, gradients.get(signature.name), context);
    else notes.fault(() => "The file is damaged: a function has no name, and is left out.");
  }
  lines.add("}");
  constants.report();
  return lines.toString();
}

/** The core knows how TensorFlow names values and spells numbers. What it cannot read in full stays as it is. */
function reprint(module: Module, text: string): string {
  const document = openDocument(module, text, { syntax: "mlir", strict: true });
  const printed = document.summary().isFullyRead ? document.print({ generic: false, locations: false }) : text;
  document.delete();
  return printed;
}

/** tfg has no place for what a model takes and gives, so that becomes comments. */
function describeSignatures({ signatureDef = [] }: MetaGraph): string[] {
  const list = (endpoints: Entries<string, { name: string }> = []) =>
    endpoints.map(({ key, value }) => `${harmless(key)} = ${harmless(value?.name ?? "")}`).join(", ");
  return signatureDef.map(
    ({ key, value }) => `// Signature ${inQuotes(key)}: (${list(value?.inputs)}) gives (${list(value?.outputs)})\n`,
  );
}

export function convertTensorFlow(
  module: Module,
  bytes: Uint8Array,
  format: FileFormat,
  isText: boolean,
  notes: Notes,
): string {
  const registry = new Registry(module, notes);
  const [file, encoding] = isText ? [asUtf8(bytes), encodings.text] : [bytes, encodings.binary];
  const reader = new ProtobufReader(file, encoding, RULES, notes);
  const metaGraph = readMetaGraph(reader, format, notes);
  const graph = metaGraph?.graphDef;
  if (!graph || (notes.firstFault && graph.node.length === 0 && !graph.library?.function.length)) {
    const cause = notes.firstFault ? `. ${notes.firstFault.slice(0, -1)}` : "";
    throw new DecodingError(`starts as ${FORMAT_NAMES[format]}, but has no node that can be read${cause}`);
  }
  const text = writeModule(registry, graph, metaGraph.metaInfoDef?.strippedOpList?.op ?? [], reader, notes);
  if (reader.unread.size > 0) {
    notes.remark(`These fields are no part of the graph, and are left out: ${[...reader.unread].join(", ")}.`);
  }
  return describeSignatures(metaGraph).join("") + reprint(module, text);
}
