// A short way to write a schema, from which the library makes its descriptors.
import { create, createFileRegistry, type DescMessage } from "@bufbuild/protobuf";
import {
  FileDescriptorProtoSchema,
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProto_Type as Type,
} from "@bufbuild/protobuf/wkt";

/** The type of a field that is known and not read. */
export const UNREAD = "Unread";

const SCALARS = new Map<string, Type>([
  ["bool", Type.BOOL],
  ["bytes", Type.BYTES],
  ["double", Type.DOUBLE],
  ["float", Type.FLOAT],
  ["int32", Type.INT32],
  ["int64", Type.INT64],
  ["string", Type.STRING],
  ["uint32", Type.UINT32],
  ["uint64", Type.UINT64],
]);

/**
 * A field is `NUMBER NAME TYPE`. After the type, `*` repeats it, and `?` puts it into its message's one choice, which
 * is called `value`. A map is written as what it is in a file: a list of messages with a key and a value.
 */
export function defineMessages<Name extends string>(
  messages: Record<Name, string[]>,
  enums: Record<string, Record<string, number>>,
): Record<Name, DescMessage> {
  const describeField = (field: string) => {
    const [, number, name, type = "", mark] = /^(\d+) (\w+) (\w+)([*?]?)$/.exec(field) ?? [];
    const scalar = SCALARS.get(type);
    return {
      name,
      number: Number(number),
      label: mark === "*" ? Label.REPEATED : Label.OPTIONAL,
      ...(scalar ? { type: scalar } : { type: type in enums ? Type.ENUM : Type.MESSAGE, typeName: `.${type}` }),
      ...(mark === "?" && { oneofIndex: 0 }),
    };
  };
  const file = create(FileDescriptorProtoSchema, {
    name: "schema",
    syntax: "proto3",
    messageType: Object.entries<string[]>({ ...messages, [UNREAD]: [] }).map(([name, fields]) => ({
      name,
      field: fields.map(describeField),
      oneofDecl: fields.some((field) => field.endsWith("?")) ? [{ name: "value" }] : [],
    })),
    enumType: Object.entries(enums).map(([name, values]) => ({
      name,
      value: Object.entries(values).map(([name, number]) => ({ name, number })),
    })),
  });
  const registry = createFileRegistry(file, () => undefined);
  const described = Object.keys(messages).map((name) => [name, registry.getMessage(name)]);
  return Object.fromEntries(described);
}
