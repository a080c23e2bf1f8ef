#include "dialects/tf/attribute_checks.h"

#include <bit>

#include "builtin/numbers.h"
#include "dialects/tf_type/types.h"

namespace irpad::tf {

/// An op of tf or tfg. The latter may lack any of its parts, so every question has an answer for that.
class Subject {
 public:
  Subject(OpVerifier& verifier, const Operation& op) : verifier_(verifier), op_(op) {}

  const Operation& op() const { return op_; }

  Report report(Code code, SourceRange part) const {
    return verifier_.report(op_.hasTrait(Trait::Advisory) ? Severity::Warning : Severity::Error, code, op_, part);
  }
  Report report(Code code, std::string_view key) const { return report(code, sourceOf(op_).find(key).value); }

  /// The attribute, else its default.
  Attribute attribute(std::string_view key) const { return op_.attributeOrDefault(key); }

  std::optional<int64_t> integer(std::string_view key) const {
    const auto value = attribute(key).dyn_cast_or_null<IntegerAttr>();
    return value ? std::optional(value.toInt64()) : std::nullopt;
  }

  /// Null unless it is an array of integers.
  ArrayAttr integers(std::string_view key) const {
    const auto array = attribute(key).dyn_cast_or_null<ArrayAttr>();
    const auto isInteger = [](Attribute element) { return element.isa<IntegerAttr>(); };
    return array && std::all_of(array.elements().begin(), array.elements().end(), isInteger) ? array : ArrayAttr();
  }

  size_t dataOperandCount() const {
    const auto isData = [](const OpOperand& operand) { return !operand.type().isIn(kControlType); };
    return std::count_if(op_.operands().begin(), op_.operands().end(), isData);
  }

  /// Null unless there is such an operand, and it has a rank.
  RankedTensorType ranked(size_t operand) const {
    return operand < op_.operands().size() ? op_.operand(operand).type().dyn_cast<RankedTensorType>()
                                           : RankedTensorType();
  }

 private:
  OpVerifier& verifier_;
  const Operation& op_;
};

namespace {

int64_t valueOf(Attribute integer) { return integer.cast<IntegerAttr>().toInt64(); }

// Lists

/// `why` says what the length follows from.
bool checkLength(const Subject& subject, std::string_view key, size_t length, std::string_view why) {
  const auto list = subject.attribute(key).dyn_cast_or_null<ArrayAttr>();
  if (!list || list.size() == length) return true;
  return subject.report("tf-list-length"_code, key) << "needs " << counted(length, "element") << " in " << inQuotes(key)
                                                    << ", " << why << ", but has " << list.size();
}

void checkElementsFrom(const Subject& subject, std::string_view key, int64_t least) {
  const ArrayAttr list = subject.integers(key);
  for (const Attribute element : list ? list.elements() : std::span<const Attribute>()) {
    if (valueOf(element) >= least) continue;
    subject.report("tf-attribute-range"_code, key)
        << "needs each element of " << inQuotes(key) << " to be at least " << least << ", but has " << valueOf(element);
    return;
  }
}

template <size_t Rank>
void checkWindow(const Subject& subject) {
  for (const std::string_view key : {"strides", "dilations"}) {
    if (checkLength(subject, key, Rank, "one for each dimension")) checkElementsFrom(subject, key, 1);
  }
}

void checkConv2D(const Subject& subject) {
  checkWindow<4>(subject);
  if (stringValue(subject.attribute("padding")) != "EXPLICIT") return;
  if (checkLength(subject, "explicit_paddings", 8, "two for each dimension"))
    checkElementsFrom(subject, "explicit_paddings", 0);
}

void checkVariableIndices(const Subject& subject) {
  const auto operands = subject.op().operands();
  const size_t resources = std::count_if(operands.begin(), operands.end(), [](const OpOperand& operand) {
    return elementTypeOrSelf(operand.type()).isa<tf_type::ResourceType>();
  });
  for (const auto& [key, least] : {std::pair{"device_var_reads_indices", 0}, {"device_var_updates_indices", -1}}) {
    if (checkLength(subject, key, resources, "one for each resource operand")) checkElementsFrom(subject, key, least);
  }
}

void checkPartitionedInput(const Subject& subject) {
  const ArrayAttr dimensions = subject.integers("partition_dims");
  if (!dimensions || dimensions.size() == 0) return;
  const auto isPacked = subject.attribute("is_packed").dyn_cast_or_null<BoolAttr>();
  const bool isOne = isPacked && isPacked.value();
  uint64_t wanted = 1;
  for (const Attribute size : dimensions.elements()) wanted *= isOne ? 1 : valueOf(size);
  if (wanted == subject.dataOperandCount()) return;
  subject.report("operand-count"_code, isOne ? "is_packed" : "partition_dims")
      << "needs " << counted(static_cast<int64_t>(wanted), "operand")
      << (isOne ? ", as it is packed" : ", one for each partition") << ", but has " << subject.dataOperandCount();
}

void checkIfrtCall(const Subject& subject) {
  constexpr std::string_view kKey = "variable_arg_indices";
  int64_t previous = -1;
  for (const Attribute element : subject.integers(kKey).elements()) {
    if (valueOf(element) <= previous || std::cmp_greater_equal(valueOf(element), subject.dataOperandCount())) {
      subject.report("tf-attribute-range"_code, kKey)
          << "needs " << inQuotes(kKey) << " to list some of its " << counted(subject.dataOperandCount(), "operand")
          << " in rising order, but it has " << valueOf(element) << " in that place";
      return;
    }
    previous = valueOf(element);
  }
}

void checkGetResource(const Subject& subject) {
  for (const std::string_view key : {"indices", "shared_name", "container"}) {
    checkLength(subject, key, subject.op().results().size(), "one for each result");
  }
}

void checkStreamResults(const Subject& subject) {
  checkLength(subject, "names", subject.dataOperandCount(), "one for each operand");
}

// Axes

void checkAxisAttribute(const Subject& subject, std::string_view key, int64_t least, RankedTensorType tensor) {
  const int64_t axis = subject.integer(key).value_or(least);
  if (least <= axis && axis <= tensor.rank()) return;
  subject.report("tf-axis"_code, key) << "has " << axis << " in " << inQuotes(key) << ", but for " << tensor
                                      << " that must be from " << least << " to " << tensor.rank();
}

void checkOneHot(const Subject& subject) {
  if (const auto tensor = subject.ranked(0)) {
    checkAxisAttribute(subject, "axis", -1, tensor);
  } else if (const int64_t axis = subject.integer("axis").value_or(0); axis < -1) {
    subject.report("tf-axis"_code, "axis") << "has " << axis << " in 'axis', but that must be at least -1";
  }
}

void checkGather(const Subject& subject) {
  if (const auto indices = subject.ranked(1)) checkAxisAttribute(subject, "batch_dims", -indices.rank(), indices);
}

/// Each `x_quantization_axis` says whether `x_scales` and `x_zero_points` are scalars or have one entry for each slice.
void checkQuantizationAxes(const Subject& subject) {
  constexpr std::string_view kSuffix = "quantization_axis";
  const OpDefinition& definition = *subject.op().definition();
  for (const AttributeDefinition& declared : definition.attributes) {
    const auto axis = declared.name.ends_with(kSuffix) ? subject.integer(declared.name) : std::nullopt;
    if (!axis) continue;
    const std::string_view prefix = declared.name.substr(0, declared.name.size() - kSuffix.size());
    RankedTensorType other;
    for (size_t i = 0; i < definition.operands.size(); ++i) {
      const std::string_view name = definition.operands[i].name;
      const RankedTensorType tensor = subject.ranked(i);
      if (!tensor || (name != concat(prefix, "scales") && name != concat(prefix, "zero_points"))) continue;
      if (tensor.rank() == (*axis == -1 ? 0 : 1)) {
        if (other && !haveCompatibleShapes(other.shape(), tensor.shape())) {
          subject.report("shape-clash"_code, rangeOf(subject.op().operands()[i]))
              << "needs as many zero points as scales, but has " << other << " and " << tensor;
        }
        other = tensor;
        continue;
      }
      subject.report("tf-axis"_code, rangeOf(subject.op().operands()[i]))
          << "has " << *axis << " in " << inQuotes(declared.name) << ", so " << inQuotes(name) << " must be "
          << (*axis == -1 ? "a scalar" : "a vector") << ", but it is " << tensor;
    }
  }
}

// Numbers

void checkBits(const Subject& subject) {
  const int64_t bits = subject.integer("num_bits").value_or(2);
  if (bits >= 2 && bits <= 16) return;
  subject.report("tf-attribute-range"_code, "num_bits") << "needs 'num_bits' to be from 2 to 16, but it is " << bits;
}

void checkBitsAndRange(const Subject& subject) {
  checkBits(subject);
  const auto min = subject.attribute("min").dyn_cast_or_null<FloatAttr>();
  const auto max = subject.attribute("max").dyn_cast_or_null<FloatAttr>();
  if (!min || !max || !(min.value().toDouble() >= max.value().toDouble())) return;
  subject.report("tf-attribute-range"_code, "min")
      << "needs 'min' to be below 'max', but they are " << min << " and " << max;
}

void checkEllipsis(const Subject& subject) {
  const int count = std::popcount(static_cast<uint32_t>(subject.integer("ellipsis_mask").value_or(0)));
  if (count <= 1) return;
  subject.report("tf-attribute-range"_code, "ellipsis_mask")
      << "can have one ellipsis, but 'ellipsis_mask' has " << count << " bits set";
}

void checkEinsum(const Subject& subject) {
  const size_t count = subject.dataOperandCount();
  if (count == 0 || count > 2)
    subject.report("operand-count"_code, SourceRange()) << "needs 1 or 2 operands, but has " << count;
}

template <void (*Rule)(const Subject&)>
void onSubject(OpVerifier& verifier, const Operation& op) {
  Rule(Subject(verifier, op));
}

constexpr std::pair<std::string_view, OpCheck> kRules[] = {
    {"Conv2D", onSubject<checkConv2D>},
    {"Conv2DBackpropInput", onSubject<checkWindow<4>>},
    {"Conv3D", onSubject<checkWindow<5>>},
    {"Einsum", onSubject<checkEinsum>},
    {"FakeQuantWithMinMaxArgs", onSubject<checkBitsAndRange>},
    {"FakeQuantWithMinMaxVars", onSubject<checkBits>},
    {"FakeQuantWithMinMaxVarsPerChannel", onSubject<checkBits>},
    {"GatherV2", onSubject<checkGather>},
    {"IfrtCall", onSubject<checkIfrtCall>},
    {"OneHot", onSubject<checkOneHot>},
    {"PwStreamResults", onSubject<checkStreamResults>},
    {"StridedSlice", onSubject<checkEllipsis>},
    {"StridedSliceGrad", onSubject<checkEllipsis>},
    {"TPUExecuteAndUpdateVariables", onSubject<checkVariableIndices>},
    {"TPUPartitionedInputV2", onSubject<checkPartitionedInput>},
    {"UniformDequantize", onSubject<checkQuantizationAxes>},
    {"UniformQuantize", onSubject<checkQuantizationAxes>},
    {"UniformQuantizedAdd", onSubject<checkQuantizationAxes>},
    {"UniformQuantizedClipByValue", onSubject<checkQuantizationAxes>},
    {"UniformQuantizedConvolution", onSubject<checkQuantizationAxes>},
    {"UniformQuantizedConvolutionHybrid", onSubject<checkQuantizationAxes>},
    {"UniformQuantizedDot", onSubject<checkQuantizationAxes>},
    {"UniformQuantizedDotHybrid", onSubject<checkQuantizationAxes>},
    {"UniformRequantize", onSubject<checkQuantizationAxes>},
    {"_TfrtGetResource", onSubject<checkGetResource>},
};

}  // namespace

void addAttributeChecks(OpDefinition& op) {
  for (const auto& [kind, check] : kRules) {
    if (kind == op.name.substr(op.name.find('.') + 1)) op.checks.push_back(check);
  }
}

}  // namespace irpad::tf
