#include "dialects/pir/op_arguments.h"

#include <numeric>

#include "dialects/pir/interfaces.h"
#include "dialects/pir/types.h"

namespace irpad::pir {
namespace {

using IntegerList = std::vector<int64_t>;

/// The value of a `full` is a float even where its tensor has integers, so a number's tag does not count.
std::optional<int64_t> wholeNumberIn(Attribute attribute) {
  if (attribute.isa<BoolAttribute>()) return attribute.cast<BoolAttribute>().value();
  return attribute.isa<NumberAttribute>() ? toInteger(attribute.cast<NumberAttribute>().text()) : std::nullopt;
}

class PirShapes final : public ShapeInterface {
 public:
  bool hasRulesThatLookAround() const override { return true; }

  std::optional<PartialShape> shapeOf(Type type) const override {
    const std::optional<TensorParts> parts = TensorParts::of(type);
    if (!parts) return std::nullopt;
    const auto isSize = [](int64_t size) { return size >= kDynamic; };
    if (parts->container != Container::Dense) return std::nullopt;
    return std::all_of(parts->shape.begin(), parts->shape.end(), isSize) ? PartialShape(parts->shape) : PartialShape();
  }

  std::string_view unknownSize() const override { return "-1"; }

  std::optional<std::span<const Type>> itemsOf(Type type) const override {
    return type.isa<VecType>() ? std::optional(type.cast<VecType>().elements()) : std::nullopt;
  }

  std::optional<IntegerList> integersOf(Attribute attribute) const override {
    if (const auto array = attribute.dyn_cast_or_null<IntArrayAttribute>()) {
      return IntegerList(array.values().begin(), array.values().end());
    }
    const auto array = attribute.dyn_cast_or_null<ArrayAttribute>();
    IntegerList integers;
    for (const Attribute element : array ? array.elements() : std::span(&attribute, 1)) {
      const std::optional<int64_t> integer = wholeNumberIn(element);
      if (!integer) return std::nullopt;
      integers.push_back(*integer);
    }
    return integers;
  }
};

/// True if an in-place op may write over the value. One with very many uses is taken to, which bounds the search.
bool mayBeOverwritten(const Value& value) {
  constexpr size_t kMostUses = 256;
  size_t uses = 0;
  for (const OpOperand& use : value.uses()) {
    const std::string_view user = use.owner().name();
    if (++uses > kMostUses || (user.ends_with('_') && use.index() == (user == "pd_op.assign_out_" ? 1 : 0)))
      return true;
  }
  return false;
}

std::optional<IntegerList> elementsOfTensor(const Value& value) {
  const int64_t count = pirShapes().shapeOf(value.type()).value_or(PartialShape()).elementCount();
  if (count == kDynamic || count > kMaxRank) return std::nullopt;
  const Operation* source = value.definingOp();
  const bool isConstant = source && source->hasTrait(Trait::Constant) && !mayBeOverwritten(value);
  const std::optional<IntegerList> written =
      pirShapes().integersOf(isConstant ? source->attribute("value") : Attribute());
  if (written && std::ssize(*written) == count) return written;
  return IntegerList(count,
                     written && source->name() == "pd_op.full" && !written->empty() ? written->front() : kUnknownValue);
}

/// A vec has a tensor of one element for each integer.
std::optional<IntegerList> elementsOf(const Value& value) {
  const auto vec = value.type().dyn_cast<VecType>();
  if (!vec) return elementsOfTensor(value);
  if (std::ssize(vec.elements()) > kMaxRank) return std::nullopt;
  IntegerList elements(vec.elements().size(), kUnknownValue);
  const Operation* source = value.definingOp();
  if (!source || source->name() != "builtin.combine" || source->operands().size() != elements.size()) return elements;
  for (const OpOperand& item : source->operands()) {
    const std::optional<IntegerList> own = elementsOfTensor(item.get());
    if (own && own->size() != 1) return std::nullopt;
    if (own) elements[item.index()] = own->front();
  }
  return elements;
}

}  // namespace

const ShapeInterface& pirShapes() {
  static constexpr PirShapes kShapes;
  return kShapes;
}

std::optional<RuleArgument> argumentNamed(const OpRule& rule, std::string_view name) {
  const std::vector<ValueDefinition>& slots = rule.op().definition()->operands;
  for (size_t i = 0; i < slots.size(); ++i) {
    if (slots[i].name != name) continue;
    std::optional<IntegerList> elements = elementsOf(rule.op().operand(i));
    const families::Operands tensors = rule.tensorsOf(i);
    const RulePlace place{tensors.begin < tensors.end ? tensors.begin : RulePlace::kNoTensor};
    return elements ? std::optional(RuleArgument{std::move(*elements), place}) : std::nullopt;
  }
  return rule.argument(name);
}

bool hasChannelsLast(const OpRule& rule) {
  return textOf(rule.attribute("data_format")).ends_with('C') || textOf(rule.attribute("data_layout")).ends_with('C');
}

RuleArgument axesBetween(int64_t first, int64_t end) {
  RuleArgument axes{IntegerList(std::max<int64_t>(end - first, 0))};
  std::iota(axes.values.begin(), axes.values.end(), first);
  return axes;
}

}  // namespace irpad::pir
