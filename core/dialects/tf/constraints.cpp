#include "dialects/tf/constraints.h"

#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/types.h"
#include "ir/dense_array.h"

namespace irpad::tf {
namespace {

using tf_type::DataType;

struct KindWords {
  std::string_view name;
  std::string_view one;
  std::string_view many;
};

/// In the order of `ValueConstraint::Kind`.
constexpr KindWords kKinds[] = {
    {"int", "an integer of type i64", "integers of type i64"},
    {"int32", "an integer of type i32", "integers of type i32"},
    {"float", "a float of type f32", "floats of type f32"},
    {"bool", "true or false", "booleans"},
    {"string", "a string", "strings"},
    {"type", "a type", "types"},
    {"shape", "a #tf_type.shape", "#tf_type.shape attributes"},
    {"tensor", "a constant tensor", "constant tensors"},
    {"func", "a function, such as #tf_type.func<@f, {}>", "functions"},
    {"symbol", "a symbol, such as @f", "symbols"},
    {"flat", "a plain symbol, such as @f", "plain symbols"},
    {"dict", "a dictionary", "dictionaries"},
    {"bits", "an array<i1: …>", ""},
    {"unit", "a key with no value", ""},
    {"any", "any attribute", "attributes"},
};

constexpr std::string_view kBooleans[] = {"true", "false"};

/// "a, b or c"
std::string alternatives(std::span<const std::string_view> items) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i)
    text += concat(i == 0 ? "" : i + 1 == items.size() ? " or " : ", ", items[i]);
  return text;
}

bool isMangled(Attribute attribute) {
  const std::string_view text = stringValue(attribute);
  return text.starts_with("tfdtype$") || text.starts_with("tfshape$") || text.starts_with("tftensor$");
}

}  // namespace

TensorConstraint::TensorConstraint(DataTypeSet types, Extras extras)
    : TypeConstraint{}, types_(types), extras_(extras) {
  for (const DataType& type : DataType::all()) {
    if (types.test(type.index())) spellings_.push_back(type.spelling);
  }
  summary_ = extras.scalarOnly ? "a scalar tensor" : "a tensor";
  if (!extras.anyElement)
    summary_ += " of " + (extras.dialectTypes ? "a TensorFlow data type" : alternatives(spellings_));
  summary = summary_;
  accepts = [](const TypeConstraint& base, Type type) {
    const auto& self = static_cast<const TensorConstraint&>(base);
    const auto tensor = type.dyn_cast<TensorType>();
    if (!tensor || (self.extras_.scalarOnly && (!tensor.hasRank() || tensor.rank() != 0))) return false;
    return self.acceptsElement(tensor.elementType());
  };
}

bool TensorConstraint::acceptsElement(Type element) const {
  const DataType* type = DataType::of(element);
  if (type && types_.test(type->index())) return extras_.references || !element.isa<tf_type::ReferenceType>();
  return extras_.anyElement || (extras_.dialectTypes && element.descriptor().dialectName() == tf_type::kDialectName);
}

ValueConstraint::ValueConstraint(Rule rule) : AttributeConstraint{}, rule_(std::move(rule)) {
  const KindWords& words = kKinds[static_cast<size_t>(rule_.kind)];
  const auto allowed = rule_.types ? rule_.types->elementSpellings() : std::span<const std::string_view>(rule_.strings);
  if (rule_.isList) {
    const int64_t least = rule_.minimum.value_or(0);
    summary_ = concat("an array of ", least > 0 ? concat(least, " or more ") : "", words.many);
    if (!allowed.empty()) summary_ += ", each " + alternatives(allowed);
  } else {
    summary_ = allowed.empty() ? std::string(words.one) : alternatives(allowed);
    if (rule_.minimum) summary_ += concat(", at least ", *rule_.minimum);
    spellings = rule_.kind == Kind::Bool ? kBooleans : allowed;
  }
  summary = summary_;
  accepts = [](const AttributeConstraint& self, Attribute attribute) {
    return static_cast<const ValueConstraint&>(self).acceptsWhole(attribute);
  };
}

ValueConstraint::Kind ValueConstraint::kindNamed(std::string_view name) {
  const auto hasName = [&](const KindWords& words) { return words.name == name; };
  const auto* found = std::find_if(std::begin(kKinds), std::end(kKinds), hasName);
  assert(found != std::end(kKinds));
  return static_cast<Kind>(found - std::begin(kKinds));
}

bool ValueConstraint::acceptsWhole(Attribute attribute) const {
  if (rule_.isLenient && attribute.isa<tf_type::PlaceholderAttr>()) return true;
  if (!rule_.isList) {
    return acceptsItem(attribute) && (!rule_.minimum || attribute.cast<IntegerAttr>().toInt64() >= *rule_.minimum);
  }
  const auto array = attribute.dyn_cast<ArrayAttr>();
  if (!array || std::cmp_less(array.size(), rule_.minimum.value_or(0))) return false;
  return std::all_of(array.elements().begin(), array.elements().end(),
                     [&](Attribute item) { return acceptsItem(item); });
}

bool ValueConstraint::acceptsItem(Attribute item) const {
  const bool isLenient = rule_.isLenient;
  switch (rule_.kind) {
    case Kind::Int:
      return item.isa<IntegerAttr>() && (isLenient ? !item.isa<BoolAttr>() : isSignlessInteger(item.type(), 64));
    case Kind::Int32:
      return item.isa<IntegerAttr>() && isSignlessInteger(item.type(), 32);
    case Kind::Float:
      return item.isa<FloatAttr>() && (isLenient || item.type().cast<FloatType>().format().name == "f32");
    case Kind::Bool:
      return item.isa<BoolAttr>();
    case Kind::String: {
      const auto matches = [&](std::string_view quoted) {
        return quoted.substr(1, quoted.size() - 2) == stringValue(item);
      };
      return item.isa<StringAttr>() &&
             (rule_.strings.empty() || std::any_of(rule_.strings.begin(), rule_.strings.end(), matches));
    }
    case Kind::Type:
      if (!item.isa<TypeAttr>()) return isLenient && isMangled(item);
      return !rule_.types || rule_.types->acceptsElement(item.cast<TypeAttr>().value());
    case Kind::Shape:
      return item.isa<tf_type::ShapeAttr>() || (isLenient && isMangled(item));
    case Kind::Tensor:
      return item.isa<ElementsAttr>() || (isLenient && isMangled(item));
    case Kind::Func:
      return item.isa<tf_type::FuncAttr>() || (isLenient && item.isa<SymbolRefAttr>());
    case Kind::Symbol:
      return item.isa<SymbolRefAttr>();
    case Kind::FlatSymbol:
      return item.isa<SymbolRefAttr>() && item.cast<SymbolRefAttr>().isFlat();
    case Kind::Dictionary:
      return item.isa<DictionaryAttr>();
    case Kind::Bits:
      return item.isa<DenseArrayAttr>() && isSignlessInteger(item.cast<DenseArrayAttr>().elementType(), 1);
    case Kind::Unit:
      return item.isa<UnitAttr>();
    case Kind::Any:
      break;
  }
  return true;
}

}  // namespace irpad::tf
