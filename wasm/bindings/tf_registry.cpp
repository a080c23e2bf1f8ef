// What the reader of GraphDefs asks about TensorFlow's ops: a file says neither how many results a node has nor their
// types.

#include "bind.h"
#include "dialects/tf/op_table.h"
#include "dialects/tf/reference_ops.h"
#include "dialects/tf_type/data_types.h"

namespace irpad {

struct TfDataType {
  /// As the registry has it: `float`.
  std::string name;
  /// `f32`
  std::string spelling;
  /// `!tf_type.f32ref`
  std::string reference;
};

/// One result, or a list of them.
struct TfOutput {
  std::string name;
  /// The name of its data type, unless the attribute `typeFrom` gives that.
  std::string dataType;
  std::string typeFrom;
  /// For a list, the attribute that is its length or has it.
  std::string lengthFrom;
  bool isReference;
};

struct TfDefault {
  std::string key;
  std::string text;
};

struct TfSignature {
  std::vector<TfOutput> outputs;
  std::vector<TfDefault> defaults;
};

namespace {

std::vector<TfDataType> listTfDataTypes() {
  std::vector<TfDataType> types;
  for (const tf_type::DataType& type : tf_type::DataType::all())
    types.push_back({std::string(type.name), std::string(type.spelling), concat("!tf_type.", type.referenceMnemonic)});
  return types;
}

std::optional<TfSignature> findTfSignature(const std::string& kind) {
  if (!tf::isInRegistry(kind)) return std::nullopt;
  const OpDefinition& op = *tf::findInTable(kind);
  TfSignature signature;
  for (const ValueDefinition& result : op.results) {
    const bool isReference = tf::givesReference(kind, signature.outputs.size());
    signature.outputs.push_back({std::string(result.name), std::string(tf::fixedDataTypeOf(result)),
                                 std::string(result.elementTypeFrom), std::string(result.lengthFrom), isReference});
  }
  for (const AttributeDefinition& attribute : op.attributes) {
    if (!attribute.defaultValue.empty())
      signature.defaults.push_back({std::string(attribute.name), std::string(attribute.defaultValue)});
  }
  return signature;
}

}  // namespace

EMSCRIPTEN_BINDINGS(tf_registry) {
  bindFunction("listTfDataTypes", &listTfDataTypes);
  bindFunction("findTfSignature", &findTfSignature);
}

}  // namespace irpad
