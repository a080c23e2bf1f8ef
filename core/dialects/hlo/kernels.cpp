#include "dialects/hlo/kernels.h"

#include <limits>
#include <numeric>

#include "dialects/hlo/kinds.h"
#include "dialects/stablehlo/kernels.h"
#include "ir/constants.h"
#include "ops/shapes/ruled_kernel.h"
#include "source/pasted/hlo_looks.h"

namespace irpad::hlo {
namespace {

/// The next number of a literal that the reader has checked. Empty at its end.
std::string_view takeNumber(std::string_view& text) {
  const auto isInNumber = [](char c) { return isInHloName(c) || c == '+'; };
  const auto skipPast = [&](std::string_view end) {
    text.remove_prefix(std::min(text.find(end), text.size() - end.size()) + end.size());
  };
  while (!text.empty() && !isInNumber(text.front())) {
    text.starts_with("/*") ? skipPast("*/") : text.starts_with("//") ? skipPast("\n") : text.remove_prefix(1);
  }
  const std::string_view number = text.substr(0, std::ranges::find_if_not(text, isInNumber) - text.begin());
  text.remove_prefix(number.size());
  // The payload of a NaN.
  if (number.ends_with("nan") && text.starts_with('(')) skipPast(")");
  return number;
}

void appendNumber(std::string& bytes, const ElementLayout& layout, std::string_view text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (!layout.format) {
    const WideInt value =
        isLetter(text.front()) ? WideInt(text == "true") : WideInt::fromLiteral(text.substr(sign < 0)) * sign;
    (isSignlessInteger(layout.numberType) ? WideInt(!value.isZero()) : value).appendBytes(bytes, layout.width);
  } else if (isLetter(text.back())) {
    const double special =
        text.ends_with("inf") ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
    Float::fromDouble(*layout.format, sign < 0 ? -special : special).appendBytes(bytes);
  } else {
    Float::fromDecimal(*layout.format, text).appendBytes(bytes);
  }
}

void readLiteral(const Operation& op, Computation& computation) {
  const auto array = op.result(0).type().dyn_cast<ArrayShape>();
  std::string_view text = textOf(op.attribute(kConstantValue));
  if (!array || !array.tensor().hasStaticShape() || text.find("...") != std::string_view::npos) return;
  const RankedTensorType type = array.tensor();
  const ElementLayout layout(type.elementType());
  std::string bytes;
  for (std::string_view number; !(number = takeNumber(text)).empty();) appendNumber(bytes, layout, number);
  const auto count = static_cast<int64_t>(bytes.size() / layout.elementBytes());
  if (count == 1 || count == countOf(type.shape()))
    computation.give(Tensor(type.elementType(), type.shape(), std::move(bytes)));
}

/// Its dimensions as they lie in memory, the one that changes fastest last. Nothing if its layout does not name each.
std::optional<std::vector<int64_t>> orderInMemory(ArrayShape array) {
  std::vector<int64_t> usual(array.rank());
  std::iota(usual.begin(), usual.end(), 0);
  std::vector<int64_t> order;
  std::string_view text = array.layout().substr(0, array.layout().find(':'));
  for (std::string_view number; !(number = takeNumber(text)).empty() && isDigit(number.front());) {
    order.insert(order.begin(), WideInt::fromLiteral(number).toInt64().value_or(-1));
  }
  if (order.empty()) return usual;
  return std::ranges::is_permutation(order, usual) ? std::optional(order) : std::nullopt;
}

void castMemory(const Operation& op, Computation& computation) {
  const auto from = op.operand(0).type().dyn_cast<ArrayShape>();
  const auto to = op.result(0).type().dyn_cast<ArrayShape>();
  if (!from || !to || !to.hasStaticShape() || !worksOnKnownNumbers(op, computation)) return;
  const auto fromOrder = orderInMemory(from);
  const auto toOrder = orderInMemory(to);
  const Tensor& source = *computation.operands[0];
  const auto bytesOf = [](ShapedType type) {
    return countOf(
        std::array{countOf(type.shape()), static_cast<int64_t>(ElementLayout(type.elementType()).elementBytes())});
  };
  if (!fromOrder || !toOrder || !std::ranges::equal(source.shape(), from.shape()) || bytesOf(from) != bytesOf(to))
    return;
  std::vector<int64_t> shapeInMemory;
  std::vector<int64_t> back(toOrder->size());
  for (const int64_t dimension : *toOrder) {
    back[dimension] = std::ssize(shapeInMemory);
    shapeInMemory.push_back(to.shape()[dimension]);
  }
  const Tensor memory = kernels::transpose(source, *fromOrder);
  computation.give(kernels::transpose(kernels::reinterpretBits(memory, to.elementType(), shapeInMemory), back));
}

}  // namespace

void addKernel(OpDefinition& instruction) {
  stablehlo::addKernel(instruction);
  if (instruction.name == "hlo.constant") instruction.kernel = readLiteral;
  if (instruction.name == "hlo.bitcast") instruction.kernel = castMemory;
  // It is how a body gives several results.
  if (instruction.name == "hlo.tuple") instruction.traits = instruction.traits | Trait::Elementwise;
}

}  // namespace irpad::hlo
