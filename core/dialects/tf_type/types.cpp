#include "dialects/tf_type/types.h"

#include "builtin/types.h"
#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad::tf_type {
namespace {

bool isValidSubtype(TensorType subtype) {
  const Type element = subtype.elementType();
  return element.isa<IntegerType, FloatType, ComplexType>() || element.isPoisoned() ||
         element.descriptor().dialectName() == kDialectName;
}

}  // namespace

void ControlType::write(Printer& printer) { printer << "control"; }

void OpaqueTensorType::write(Printer& printer) { printer << "tensor"; }

void StringType::write(Printer& printer) { printer << "string"; }

Type QuantizedType::storageType() const {
  return Type::parse(context(), DataType::named(dataType().name.substr(1))->spelling);
}

void QuantizedType::write(Printer& printer) const { printer << dataType().name; }

void QuantizedType::describe(Describer& describer) const { describer.part("stored as", storageType()); }

Type ReferenceType::referencedType() const { return Type::parse(context(), dataType().spelling); }

void ReferenceType::write(Printer& printer) const { printer << dataType().referenceMnemonic; }

void ReferenceType::describe(Describer& describer) const { describer.part("refers to", referencedType()); }

Subtypes TypeWithSubtypes::subtypes() const {
  return isa<ResourceType>() ? cast<ResourceType>().subtypes() : cast<VariantType>().subtypes();
}

bool TypeWithSubtypes::verifySubtypes(EmitError emitError, Subtypes subtypes) {
  for (const TensorType subtype : subtypes) {
    if (isValidSubtype(subtype)) continue;
    return emitError("tf-subtype"_code, 0) << "the subtype " << subtype << " has elements of type "
                                           << subtype.elementType() << ", which no TensorFlow tensor can hold";
  }
  return true;
}

void TypeWithSubtypes::writeAs(Printer& printer, std::string_view mnemonic) const {
  printer << mnemonic;
  if (subtypes().empty()) return;
  printer << '<';
  printer.printList(subtypes());
  printer << '>';
}

void TypeWithSubtypes::describeSubtypes(Describer& describer) const {
  if (subtypes().empty()) describer.fact("holds", "not known");
  for (const TensorType subtype : subtypes()) describer.part("holds", subtype);
}

bool areCastCompatible(Type a, Type b) {
  if (a == b || (a.isa<VariantType>() && b.isa<VariantType>())) return true;
  if (a.isa<TensorType>() && b.isa<TensorType>()) {
    return haveCompatibleShapes(a, b) && areCastCompatible(elementTypeOrSelf(a), elementTypeOrSelf(b));
  }
  if (!a.isa<ResourceType>() || !b.isa<ResourceType>()) return false;
  const Subtypes first = a.cast<ResourceType>().subtypes();
  const Subtypes second = b.cast<ResourceType>().subtypes();
  return first.empty() || second.empty() ||
         std::equal(first.begin(), first.end(), second.begin(), second.end(), areCastCompatible);
}

bool haveSameDataType(Type a, Type b) {
  if (!a.isa<TensorType>() || !b.isa<TensorType>()) return true;
  return DataType::of(elementTypeOrSelf(a)) == DataType::of(elementTypeOrSelf(b));
}

bool haveBroadcastableShapes(TensorType a, TensorType b) {
  const Shape first = a.shape();
  const Shape second = b.shape();
  const auto fit = [](int64_t x, int64_t y) { return x == y || x == 1 || y == 1 || x == kDynamic || y == kDynamic; };
  const auto common = static_cast<std::ptrdiff_t>(std::min(first.size(), second.size()));
  return std::equal(first.rbegin(), first.rbegin() + common, second.rbegin(), fit);
}

bool areBroadcastCompatible(Type a, Type b) {
  if (a == b) return true;
  const Type first = dereferencedElementType(a);
  const Type second = dereferencedElementType(b);
  if (!a.isa<TensorType>() || !b.isa<TensorType>())
    return first == second && !a.isa<ShapedType>() && !b.isa<ShapedType>();
  if (first != second) {
    if (!first.isa<TypeWithSubtypes>() || !second.isa<TypeWithSubtypes>()) return false;
    const Subtypes left = first.cast<TypeWithSubtypes>().subtypes();
    const Subtypes right = second.cast<TypeWithSubtypes>().subtypes();
    for (size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
      if (!areBroadcastCompatible(left[i], right[i])) return false;
    }
  }
  return haveBroadcastableShapes(a.cast<TensorType>(), b.cast<TensorType>());
}

Type dereferencedElementType(Type type) {
  const Type element = elementTypeOrSelf(type);
  const auto reference = element.dyn_cast<ReferenceType>();
  return reference ? reference.referencedType() : element;
}

}  // namespace irpad::tf_type
