// The fields of TensorFlow's files, by their numbers and types, and what the library makes of those that are used.
import { defineMessages } from "../protobuf/schema.ts";

/** The registry's names for the data types. A file's number for one is its place here. */
export const DATA_TYPES = `invalid float double int32 uint8 int16 int8 string complex64 int64 bool qint8 quint8 qint32
  bfloat16 qint16 quint16 uint16 complex128 half resource variant uint32 uint64 float8_e5m2 float8_e4m3fn
  float8_e4m3fnuz float8_e4m3b11fnuz float8_e5m2fnuz int4 uint4`.split(/\s+/);

/** A reference has the number of its data type plus this. */
export const REFERENCE = 100;

/** Each run of names is numbered upwards from its key. */
const FULL_TYPE_RUNS = {
  0: "unset var any product named",
  20: "for_each",
  100: "callable",
  200: "bool uint8 uint16 uint32 uint64 int8 int16 int32 int64 half float double complex64 complex128 string bfloat16",
  1000: "tensor array optional literal encoded shape_tensor",
  10102: "dataset ragged iterator",
  10202: "mutex_lock legacy_variant",
};

export const FULL_TYPES = new Map(
  Object.entries(FULL_TYPE_RUNS).flatMap(([first, names]) =>
    names.split(" ").map((name, at) => [Number(first) + at, name] as const),
  ),
);

const enums = {
  DataType: Object.fromEntries(
    DATA_TYPES.flatMap((name, number) => [
      [`DT_${name.toUpperCase()}`, number],
      [`DT_${name.toUpperCase()}_REF`, number + REFERENCE],
    ]),
  ),
  FullTypeId: Object.fromEntries([...FULL_TYPES].map(([number, name]) => [`TFT_${name.toUpperCase()}`, number])),
};

const entry = (key: string, value: string) => [`1 key ${key}`, `2 value ${value}`];

// biome-ignore format: a message is easier to read on few lines
export const types = defineMessages({
  SavedModel: ["1 saved_model_schema_version int64", "2 meta_graphs MetaGraph*"],
  MetaGraph: ["1 meta_info_def MetaInfo", "2 graph_def Graph", "3 saver_def Unread", "4 collection_def Unread*",
    "5 signature_def SignatureEntry*", "6 asset_file_def Unread*", "7 object_graph_def Unread"],
  MetaInfo: ["1 meta_graph_version string", "2 stripped_op_list OpList", "3 any_info Unread", "4 tags string*",
    "5 tensorflow_version string", "6 tensorflow_git_version string", "7 stripped_default_attrs bool",
    "8 function_aliases Unread*"],
  SignatureEntry: entry("string", "Signature"),
  Signature: ["1 inputs EndpointEntry*", "2 outputs EndpointEntry*", "3 method_name string", "4 defaults Unread*"],
  EndpointEntry: entry("string", "Endpoint"),
  Endpoint: ["1 name string", "2 dtype DataType", "3 tensor_shape Shape", "4 coo_sparse Unread",
    "5 composite_tensor Unread"],

  Graph: ["1 node Node*", "2 library Library", "3 version int32", "4 versions Versions", "5 debug_info Unread"],
  Versions: ["1 producer int32", "2 min_consumer int32", "3 bad_consumers int32*"],
  Node: ["1 name string", "2 op string", "3 input string*", "4 device string", "5 attr AttributeEntry*",
    "6 experimental_debug_info Unread", "7 experimental_type FullType"],
  Library: ["1 function Function*", "2 gradient Gradient*", "3 registered_gradients Unread*"],
  Gradient: ["1 function_name string", "2 gradient_func string"],
  Function: ["1 signature Op", "3 node_def Node*", "4 ret NameEntry*", "5 attr AttributeEntry*",
    "6 control_ret NameEntry*", "7 arg_attr ArgumentEntry*", "8 resource_arg_unique_id NumberEntry*"],
  NameEntry: entry("string", "string"),
  NumberEntry: entry("uint32", "uint32"),
  ArgumentEntry: entry("uint32", "Attributes"),
  Attributes: ["1 attr AttributeEntry*"],

  OpList: ["1 op Op*"],
  Op: ["1 name string", "2 input_arg Argument*", "3 output_arg Argument*", "4 attr Parameter*", "5 summary string",
    "6 description string", "8 deprecation Deprecation", "16 is_aggregate bool", "17 is_stateful bool",
    "18 is_commutative bool", "19 allows_uninitialized_input bool", "20 control_output string*",
    "21 is_distributed_communication bool"],
  Deprecation: ["1 version int32", "2 explanation string"],
  Argument: ["1 name string", "2 description string", "3 type DataType", "4 type_attr string", "5 number_attr string",
    "6 type_list_attr string", "7 handle_data TensorType*", "16 is_ref bool", "17 experimental_full_type FullType"],
  Parameter: ["1 name string", "2 type string", "3 default_value Attribute", "4 description string",
    "5 has_minimum bool", "6 minimum int64", "7 allowed_values Attribute"],

  AttributeEntry: entry("string", "Attribute"),
  Attribute: ["1 list List?", "2 s bytes?", "3 i int64?", "4 f float?", "5 b bool?", "6 type DataType?",
    "7 shape Shape?", "8 tensor Tensor?", "9 placeholder string?", "10 func Callee?"],
  List: ["2 s bytes*", "3 i int64*", "4 f float*", "5 b bool*", "6 type DataType*", "7 shape Shape*",
    "8 tensor Tensor*", "9 func Callee*"],
  Callee: ["1 name string", "2 attr AttributeEntry*"],
  FullType: ["1 type_id FullTypeId", "2 args FullType*", "3 s string?", "4 i int64?"],
  Shape: ["2 dim Dimension*", "3 unknown_rank bool"],
  Dimension: ["1 size int64", "2 name string"],
  TensorType: ["1 dtype DataType", "2 shape Shape"],
  Tensor: ["1 dtype DataType", "2 tensor_shape Shape", "3 version_number int32", "4 tensor_content bytes",
    "5 float_val float*", "6 double_val double*", "7 int_val int32*", "8 string_val bytes*", "9 scomplex_val float*",
    "10 int64_val int64*", "11 bool_val bool*", "12 dcomplex_val double*", "13 half_val int32*",
    "14 resource_handle_val Handle*", "15 variant_val Variant*", "16 uint32_val uint32*", "17 uint64_val uint64*",
    "18 float8_val bytes"],
  Handle: ["1 device string", "2 container string", "3 name string", "4 hash_code uint64", "5 maybe_type_name string",
    "6 dtypes_and_shapes TensorType*"],
  Variant: ["1 type_name string", "2 metadata bytes", "3 tensors Tensor*"],
}, enums);

export type Entries<Key, Value> = { key: Key; value?: Value }[];
export type Attributes = Entries<string, Attribute>;

export interface SavedModel {
  savedModelSchemaVersion: bigint;
  metaGraphs: MetaGraph[];
}

export interface MetaGraph {
  metaInfoDef?: { strippedOpList?: { op: Op[] }; tags: string[] };
  graphDef?: Graph;
  signatureDef?: Entries<string, Record<"inputs" | "outputs", Entries<string, { name: string }>>>;
}

export interface Graph {
  node: Node[];
  library?: { function: GraphFunction[]; gradient: { functionName: string; gradientFunc: string }[] };
  version: number;
  versions?: { producer: number; minConsumer: number; badConsumers: number[] };
}

export interface Node {
  name: string;
  op: string;
  input: string[];
  device: string;
  attr: Attributes;
  experimentalType?: FullType;
}

export interface GraphFunction {
  signature?: Op;
  nodeDef: Node[];
  ret: Entries<string, string>;
  attr: Attributes;
  controlRet: Entries<string, string>;
  argAttr: Entries<number, { attr: Attributes }>;
  resourceArgUniqueId: Entries<number, number>;
}

export interface Op {
  name: string;
  inputArg: Argument[];
  outputArg: Argument[];
  attr: { name: string; type: string; defaultValue?: Attribute; allowedValues?: Attribute }[];
  description: string;
  isStateful: boolean;
}

export interface Argument {
  name: string;
  description: string;
  type: number;
  typeAttr: string;
  numberAttr: string;
  typeListAttr: string;
  handleData: { dtype: number; shape?: Shape }[];
  isRef: boolean;
  experimentalFullType?: FullType;
}

/** What an attribute may be one of, or a list of. */
export interface Items {
  s: Uint8Array;
  i: bigint;
  f: number;
  b: boolean;
  type: number;
  shape: Shape;
  tensor: Tensor;
  func: { name: string; attr: Attributes };
}

export type List = { [Kind in keyof Items]: Items[Kind][] };

type Choice<Cases> = { [Case in keyof Cases]: { case: Case; value: Cases[Case] } }[keyof Cases] | { case: undefined };

export interface Attribute {
  value: Choice<Items & { list: List; placeholder: string }>;
}

export interface FullType {
  typeId: number;
  args: FullType[];
  value: Choice<{ s: string; i: bigint }>;
}

export interface Shape {
  dim: { size: bigint }[];
  unknownRank: boolean;
}

export interface Tensor
  extends Record<
      "floatVal" | "doubleVal" | "intVal" | "scomplexVal" | "dcomplexVal" | "halfVal" | "uint32Val",
      number[]
    >,
    Record<"int64Val" | "uint64Val", bigint[]>,
    Record<"tensorContent" | "float8Val", Uint8Array> {
  dtype: number;
  tensorShape?: Shape;
  stringVal: Uint8Array[];
  boolVal: boolean[];
}
