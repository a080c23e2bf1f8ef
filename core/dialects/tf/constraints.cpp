#include "dialects/tf/constraints.h"

#include "dialects/tf_type/constraints.h"
#include "dialects/tf_type/data_types.h"
#include "dialects/tf_type/types.h"
#include "ir/dense_array.h"

namespace irpad::tf {
namespace {

using constraints::is;
using tf_type::DataType;

// These have no words: they are tolerated, and not asked for.
constexpr Constraint kPlaceholder{.test = is<tf_type::PlaceholderAttr>};
constexpr Constraint kMangled{.test = [](StringAttr string) {
  const std::string_view text = string.value();
  return text.starts_with("tfdtype$") || text.starts_with("tfshape$") || text.starts_with("tftensor$");
}};
constexpr Constraint kIntegerOfAnyWidth{.test = [](IntegerAttr number) { return !number.isa<BoolAttr>(); }};
constexpr Constraint kFloatOfAnyWidth{.test = is<FloatAttr>};
constexpr Constraint kBareSymbol{.test = is<SymbolRefAttr>};
constexpr Constraint kDialectType{
    .test = [](Type type) { return type.descriptor().dialectName() == tf_type::kDialectName; }};
constexpr Constraint kNoReference{.test = [](Type type) { return !type.isa<tf_type::ReferenceType>(); }};

constexpr Constraint kConstantTensor{"a constant tensor", is<ElementsAttr>, "constant tensors"};
constexpr Constraint kBits{"an array<i1: …>",
                           [](DenseArrayAttr array) { return isSignlessInteger(array.elementType(), 1); }};
constexpr Constraint kBareKey{"a key with no value", is<UnitAttr>};
constexpr Constraint kAnyAttribute{.words = "any attribute", .plural = "attributes"};

struct AttributeKind {
  std::string_view name;
  const Constraint& constraint;
  /// What a lenient rule accepts as well, if anything.
  const Constraint* tolerated = nullptr;
};

constexpr AttributeKind kAttributeKinds[] = {
    {"int", constraints::kI64Attr, &kIntegerOfAnyWidth},
    {"int32", constraints::kI32Attr},
    {"float", constraints::kF32Attr, &kFloatOfAnyWidth},
    {"bool", constraints::kBoolAttr},
    {"string", constraints::kStringAttr},
    {"type", constraints::kTypeAttr, &kMangled},
    {"shape", tf_type::kShapeAttr, &kMangled},
    {"tensor", kConstantTensor, &kMangled},
    {"func", tf_type::kFuncAttr, &kBareSymbol},
    {"symbol", constraints::kSymbolRefAttr},
    {"flat", constraints::kFlatSymbolRefAttr},
    {"dict", constraints::kDictionaryAttr},
    {"bits", kBits},
    {"unit", kBareKey},
    {"any", kAnyAttribute},
};

bool hasExtra(std::string_view line, char extra) { return line.find(extra, line.find('|')) != std::string_view::npos; }

bool hasDataType(const Constraint& self, Handle subject) {
  return subject.isa<Type>() && DataType::of(subject.cast<Type>()) == self.data;
}

}  // namespace

const Constraint* TableConstraints::dataType(std::string_view name) {
  const Constraint*& made = dataTypes_[name];
  if (made) return made;
  const DataType* type = DataType::named(name);
  return made = make({.test = hasDataType, .spellings = {&type->spelling, 1}, .data = type});
}

const Constraint& TableConstraints::elementTypes(std::string_view line) {
  const Constraint*& made = elementTypes_[line];
  if (made) return *made;
  std::vector<const Constraint*> types;
  for (size_t begin = 0, end = 0; line[end] != '|'; begin = end + 1) {
    end = line.find_first_of(",|", begin);
    types.push_back(dataType(line.substr(begin, end - begin)));
  }
  if (hasExtra(line, 'D')) {
    types.push_back(&kDialectType);
    made = make({.words = "a TensorFlow data type", .form = Constraint::Form::AnyOf, .parts = keep(types)});
  } else {
    made = anyOf(types);
  }
  if (!hasExtra(line, 'R')) made = allOf({made, &kNoReference});
  return *made;
}

const Constraint& TableConstraints::tensors(std::string_view line) {
  if (hasExtra(line, 'A')) return constraints::kTensor;
  const Constraint*& made = tensors_[line];
  if (made) return *made;
  made = make(constraints::holding(constraints::kTensor, keep({&elementTypes(line)})));
  if (hasExtra(line, 'S')) made = allOf({made, &constraints::ofRank<0>});
  return *made;
}

const Constraint* TableConstraints::item(const AttributeRule& rule) {
  const auto hasName = [&](const AttributeKind& kind) { return kind.name == rule.kind; };
  const AttributeKind* kind = std::find_if(std::begin(kAttributeKinds), std::end(kAttributeKinds), hasName);
  assert(kind != std::end(kAttributeKinds));
  const Constraint* strict = rule.types ? rule.types : &kind->constraint;
  if (!rule.strings.empty())
    strict = make({.test = constraints::isListedString, .spellings = arena_.copy(std::span(rule.strings))});
  return rule.isLenient && kind->tolerated ? anyOf({strict, kind->tolerated}) : strict;
}

const Constraint& TableConstraints::attribute(std::string_view text, const AttributeRule& rule) {
  const Constraint*& made = attributes_[rule.isLenient][text];
  if (made) return *made;
  made = item(rule);
  if (rule.isList) {
    made = make(constraints::holding(constraints::kArrayAttr, keep({made})));
    if (rule.minimum > 0) made = allOf({made, make(constraints::lengthBetween(*rule.minimum))});
  } else if (rule.minimum) {
    made = allOf({made, make(constraints::valueBetween(*rule.minimum))});
  }
  if (rule.isLenient) made = anyOf({made, &kPlaceholder});
  return *made;
}

}  // namespace irpad::tf
