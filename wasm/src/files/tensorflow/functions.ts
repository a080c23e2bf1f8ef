// A function of a graph's library, as a `tfg.func`.
import type { TfSignature } from "../../module.ts";
import type { AttributeWriter } from "./attributes.ts";
import { Body, type Context, unranked } from "./body.ts";
import { type Dictionary, identifier, quoted, writeDictionary } from "./literals.ts";
import { OPAQUE } from "./registry.ts";
import { type Argument, DATA_TYPES, type GraphFunction, type Op, REFERENCE } from "./schema.ts";

/** A function or a custom op, described as the core describes those of the registry. */
export function signatureOf({ outputArg, attr }: Op, attributes: AttributeWriter): TfSignature {
  return {
    outputs: outputArg.map(({ name, type, typeAttr, typeListAttr, numberAttr, isRef }) => ({
      name,
      dataType: DATA_TYPES[type % REFERENCE] ?? "",
      typeFrom: typeAttr || typeListAttr,
      lengthFrom: numberAttr || typeListAttr,
      isReference: isRef || type > REFERENCE,
    })),
    defaults: attr.flatMap(({ name, defaultValue }) =>
      defaultValue ? [{ key: name, text: attributes.write(defaultValue) }] : [],
    ),
  };
}

function isGeneric({ nodeDef }: GraphFunction, { inputArg, outputArg }: Op): boolean {
  return (
    [...inputArg, ...outputArg].some(
      ({ typeAttr, typeListAttr, numberAttr }) => typeAttr || typeListAttr || numberAttr,
    ) || nodeDef.some(({ attr }) => attr.some(({ value }) => value?.value.case === "placeholder"))
  );
}

/** Leaves out the entries that have nothing to say. */
function addEntries(dictionary: Dictionary, entries: Record<string, string | false | undefined>): Dictionary {
  for (const [key, text] of Object.entries(entries)) if (text) dictionary.set(key, text);
  return dictionary;
}

function describeArgument(argument: Argument, own: Dictionary, { registry, attributes }: Context): string {
  const { name, description, typeAttr, numberAttr, typeListAttr, handleData, isRef, experimentalFullType } = argument;
  const held = handleData.map(({ dtype, shape }) => registry.tensorType(dtype, shape));
  return writeDictionary(
    addEntries(own, {
      "tfg.name": quoted(name),
      "tfg.description": description && quoted(description),
      "tfg.type_attr": typeAttr && quoted(typeAttr),
      "tfg.number_attr": numberAttr && quoted(numberAttr),
      "tfg.type_list_attr": typeListAttr && quoted(typeListAttr),
      "tfg.handle_data": held.length > 0 && `[${held.join(", ")}]`,
      "tfg.is_ref": isRef && "unit",
      "tfg.experimental_full_type": experimentalFullType && attributes.fullType(experimentalFullType),
    }),
  );
}

function describeFunction(definition: GraphFunction, op: Op, gradient: string | undefined, { attributes }: Context) {
  const ids = definition.resourceArgUniqueId;
  const vector = (part: "key" | "value") =>
    ids.length > 0 && `dense<[${ids.map((id) => (id[part] ?? 0) | 0).join(", ")}]> : tensor<${ids.length}xi32>`;
  const parameters: Dictionary = new Map();
  for (const { name, type, defaultValue, allowedValues } of op.attr) {
    const facts = addEntries(new Map(), {
      function_type: quoted(type),
      default_value: defaultValue && attributes.write(defaultValue),
      allowed_values: allowedValues && attributes.write(allowedValues),
    });
    parameters.set(name || "_", writeDictionary(facts));
  }
  return writeDictionary(
    addEntries(attributes.dictionary(definition.attr, "tf."), {
      description: op.description && quoted(op.description),
      is_stateful: op.isStateful && "unit",
      gradient: gradient && `@${identifier(gradient)}`,
      resource_arg_unique_ids_keys: vector("key"),
      resource_arg_unique_ids_values: vector("value"),
      "tfg.func_attrs": parameters.size > 0 && writeDictionary(parameters),
    }),
  );
}

export function writeFunction(definition: GraphFunction, op: Op, gradient: string | undefined, context: Context): void {
  const { registry, attributes, lines } = context;
  const generic = isGeneric(definition, op);
  const typeOf = ({ type }: Argument) => {
    const element = generic ? "none" : registry.spell(type);
    return element === "none" ? OPAQUE : unranked(element);
  };
  const body = new Body(context, generic);
  const argumentAttributes = new Map(definition.argAttr.map(({ key, value }) => [key, value?.attr]));
  const inputs = op.inputArg.map((argument, index) => {
    const value = { name: `%arg${index}`, type: typeOf(argument) };
    body.addArgument(argument.name, value);
    const own = attributes.dictionary(argumentAttributes.get(index) ?? [], "tf.");
    return `${value.name}: ${value.type} ${describeArgument(argument, own, context)}`;
  });
  const outputs = op.outputArg.map((output) => `${typeOf(output)} ${describeArgument(output, new Map(), context)}`);
  lines.add(
    `  tfg.func ${generic ? "generic " : ""}@${identifier(op.name)}(${inputs.join(", ")})` +
      `${outputs.length > 0 ? ` -> (${outputs.join(", ")})` : ""}` +
      ` attributes ${describeFunction(definition, op, gradient, context)} {`,
  );

  const returned = new Map(definition.ret.map(({ key, value }) => [key, value]));
  const effects = definition.controlRet.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const results = body.write(definition.nodeDef, [
    ...op.outputArg.map(({ name }) => returned.get(name) ?? `result ${name}`),
    ...effects.map(({ value = "" }) => `^${value}`),
  ]);
  const controls = results
    .splice(op.outputArg.length)
    .map(({ name }, index) => `${name} {tfg.name = ${quoted(effects[index]?.key ?? "")}}`);
  const types = results.length > 0 ? ` : ${results.map(({ type }) => type).join(", ")}` : "";
  lines.add(`    return(${results.map(({ name }) => name).join(", ")}) [${controls.join(", ")}]${types}`);
  lines.add("  }");
}
