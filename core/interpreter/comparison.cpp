#include "interpreter/comparison.h"

#include <cmath>

#include "interpreter/datum_text.h"
#include "semantics/partial_shape.h"

namespace irpad {
namespace {

/// The error that rounding may leave, in units of the last place, and the most that it may be of the whole number.
constexpr double kRoundingUnits = 256;
constexpr double kLargestRoundingError = 0.03;

/// The largest finite magnitude. A sum may be far smaller than its terms, whose size its error goes by.
double scaleOf(const Tensor& tensor) {
  double scale = 0;
  for (size_t position = 0; position < tensor.storedCount(); ++position) {
    if (const double size = std::abs(tensor.numberAt(position)); std::isfinite(size)) scale = std::max(scale, size);
  }
  return scale;
}

bool areSameFloats(const FloatFormat& format, std::string_view a, std::string_view b, std::optional<double> scale) {
  const Float first = Float::fromBytes(format, a);
  const Float second = Float::fromBytes(format, b);
  if (first.isNan() || second.isNan()) return first.isNan() && second.isNan();
  if (first.bits() == second.bits() || !scale) return first.bits() == second.bits();
  const double error =
      std::min(std::ldexp(kRoundingUnits, -static_cast<int>(format.precision())), kLargestRoundingError);
  return first.isFinite() && std::abs(first.toDouble() - second.toDouble()) <= error * std::max(*scale, 1.0);
}

bool areSame(const ElementLayout& layout, std::string_view a, std::string_view b, std::optional<double> scale) {
  if (a == b || !layout.format) return a == b;
  const size_t size = layout.numberBytes();
  return areSameFloats(*layout.format, a.substr(0, size), b.substr(0, size), scale) &&
         (!layout.isComplex || areSameFloats(*layout.format, a.substr(size), b.substr(size), scale));
}

}  // namespace

std::optional<RunDifference> firstDifference(const Datum& expected, const Datum& found, Closeness closeness,
                                             std::string_view name) {
  if (!expected.tensor() || !found.tensor()) {
    if (!expected.tensor() && !found.tensor()) return std::nullopt;
    return RunDifference{std::string(name), datumText(expected, 1), datumText(found, 1)};
  }
  const Tensor& wanted = *expected.tensor();
  const Tensor& got = *found.tensor();
  if (!std::ranges::equal(wanted.shape(), got.shape())) {
    return RunDifference{concat("the shape of ", name), concat(PartialShape(wanted.shape())),
                         concat(PartialShape(got.shape()))};
  }
  // A lowering may make a signed or an unsigned integer signless, and the two may be of different contexts.
  const ElementLayout& layout = wanted.layout();
  if (layout.format != got.layout().format || layout.width != got.layout().width ||
      layout.isComplex != got.layout().isComplex) {
    return RunDifference{concat("the element type of ", name), wanted.elementType().str(), got.elementType().str()};
  }
  const auto scale = layout.format && closeness == Closeness::Rounding ? std::optional(scaleOf(wanted)) : std::nullopt;
  const bool areSplats = wanted.isSplat() && got.isSplat() && !expected.holes() && !found.holes();
  const int64_t count = areSplats ? std::min<int64_t>(wanted.count(), 1) : wanted.count();
  for (int64_t position = 0; position < count; ++position) {
    if (expected.isHole(position)) continue;
    if (!found.isHole(position) && areSame(layout, wanted.at(position), got.at(position), scale)) continue;
    return RunDifference{
        wanted.rank() == 0 ? std::string(name) : concat(name, " at ", indexText(wanted.shape(), position)),
        elementText(expected, position), found.isHole(position) ? "unwritten" : elementText(found, position)};
  }
  return std::nullopt;
}

std::optional<RunDifference> firstDifference(const RunOutcome& expected, const RunOutcome& found, Closeness closeness,
                                             std::span<const std::string> argumentNames) {
  if (expected.results.size() != found.results.size()) {
    return RunDifference{"the number of results", concat(expected.results.size()), concat(found.results.size())};
  }
  for (size_t i = 0; i < expected.results.size(); ++i) {
    const std::string name = expected.results.size() == 1 ? "the result" : concat("result ", i);
    if (auto difference = firstDifference(expected.results[i].datum, found.results[i].datum, closeness, name))
      return difference;
  }
  for (size_t i = 0; i < std::min(expected.arguments.size(), found.arguments.size()); ++i) {
    const auto& [wanted, got] = std::tie(expected.arguments[i], found.arguments[i]);
    const std::string name =
        i < argumentNames.size() && !argumentNames[i].empty() ? argumentNames[i] : concat("argument ", i);
    if (wanted && std::ranges::count(found.freedArguments, i) > 0) {
      return RunDifference{name, "allocated", "freed", true};
    }
    if (!wanted || !got) continue;
    if (auto difference = firstDifference(wanted->datum, got->datum, closeness, name)) {
      difference->isInArgument = true;
      return difference;
    }
  }
  return std::nullopt;
}

}  // namespace irpad
