// Random numbers. They are no `kernel`s, so that nothing folds them.

#include <cmath>
#include <numbers>
#include <random>

#include "dialects/tf/kernels.h"
#include "ops/interfaces/execution.h"

namespace irpad::tf {
namespace {

/// In [0, 1), with no more than `bits` bits, so that a format of that precision does not round it up to 1.
double drawUniform(std::mt19937_64& random, int bits) {
  return std::ldexp(static_cast<double>(random() >> (64 - bits)), -bits);
}

/// By Box and Muller's transform. The standard library's distributions differ from one library to the next.
double drawNormal(std::mt19937_64& random, int /*bits*/) {
  const double radius = std::sqrt(-2 * std::log(1 - drawUniform(random, 53)));
  return radius * std::cos(2 * std::numbers::pi * drawUniform(random, 53));
}

double drawTruncatedNormal(std::mt19937_64& random, int bits) {
  double number = drawNormal(random, bits);
  while (std::abs(number) >= 2) number = drawNormal(random, bits);
  return number;
}

/// How many random tensors the run has made before this one. That is the seed, since passes leave it as it is.
std::optional<int64_t> countDraw(Activation& run) {
  const std::optional<Buffer> counter = run.global(outermostAround(run.op()), run.index(0), /*isConstant=*/false);
  const std::optional<Tensor> count = counter ? run.load(*counter, {}) : std::nullopt;
  if (!count || !run.store(*counter, {}, run.index(count->integerAt(0) + 1))) return std::nullopt;
  return count->integerAt(0);
}

template <double (*Draw)(std::mt19937_64&, int)>
void fillAtRandom(Activation& run) {
  const Type element = elementTypeOrSelf(run.op().result(0).type());
  const FloatFormat* format = ElementLayout(element).format;
  const std::optional<Tensor> sizes = run.read(run.operand(0));
  if (!sizes) return;
  if (!format || sizes->rank() != 1 || sizes->count() > kMaxRank) {
    return void(run.fail(RunFault::Undefined) << "needs a list of sizes, and a result of floats");
  }
  const std::vector<int64_t> shape = sizes->integers();
  // To seed the generator is as much work as a few dozen numbers.
  if (!run.hasRoomFor(element, shape) || !run.spend((countOf(shape) + 32) * kCostOfExactLane)) return;
  const std::optional<int64_t> seed = countDraw(run);
  if (!seed) return;
  std::mt19937_64 random(*seed);
  const int bits = std::min(static_cast<int>(format->precision()), 53);
  std::string bytes;
  for (int64_t left = countOf(shape); left > 0; --left) bytes += Tensor::ofNumber(element, Draw(random, bits)).bytes();
  run.give(Tensor(element, shape, std::move(bytes)));
}

constexpr KernelRow kRandomKernels[] = {
    {"RandomUniform", nullptr, fillAtRandom<drawUniform>},
    {"RandomStandardNormal", nullptr, fillAtRandom<drawNormal>},
    {"TruncatedNormal", nullptr, fillAtRandom<drawTruncatedNormal>},
};

}  // namespace

std::span<const KernelRow> randomKernels() { return kRandomKernels; }

}  // namespace irpad::tf
