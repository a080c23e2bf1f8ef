#include "dialects/stablehlo/batch_norms.h"

namespace irpad::stablehlo {
namespace {

/// The arithmetic of the three ops that normalize each feature over a batch.
class BatchNorm {
 public:
  explicit BatchNorm(Ruled op)
      : compute(op.computation), op_(op), x_(op.operand(0)), feature_(*op.attributes.integer("feature_index")) {
    for (int64_t d = 0; d < std::ssize(x_.shape()); ++d) {
      if (d != feature_) others_.push_back(d);
    }
  }

  Tensor spread(const Tensor& byFeature) const {
    return kernels::broadcast(byFeature.flattened(), x_.shape(), {&feature_, 1});
  }
  Tensor sum(const Tensor& tensor) const {
    return kernels::reduce(op_.computation, tensor, Tensor::zeros(x_.elementType(), {}), others_, "add").flattened();
  }
  Tensor mean(const Tensor& tensor) {
    const int64_t count = x_.count() / x_.shape()[feature_];
    return compute("divide", sum(tensor), static_cast<double>(count));
  }
  Tensor centred(const Tensor& mean) { return compute("subtract", x_, spread(mean)); }
  Tensor overDeviation(const Tensor& tensor, const Tensor& variance) {
    const double epsilon = Tensor::of(op_.attributes.attribute("epsilon"))->numberAt(0);
    return compute("divide", tensor, spread(compute("sqrt", compute("add", variance, epsilon))));
  }
  Tensor output(const Tensor& mean, const Tensor& variance) {
    const Tensor scaled = compute("multiply", overDeviation(centred(mean), variance), spread(op_.operand(1)));
    return compute("add", scaled, spread(op_.operand(2)));
  }

  Calculator compute;

 private:
  Ruled op_;
  const Tensor& x_;
  int64_t feature_;
  std::vector<int64_t> others_;
};

}  // namespace

void normalizeAsGiven(Ruled op) { op.give(BatchNorm(op).output(op.operand(3), op.operand(4))); }

void normalize(Ruled op) {
  BatchNorm norm(op);
  const Tensor mean = norm.mean(op.operand(0));
  const Tensor centred = norm.centred(mean);
  const Tensor variance = norm.mean(norm.compute("multiply", centred, centred));
  op.give(std::array{norm.output(mean, variance), mean, variance});
}

void normalizeBackward(Ruled op) {
  BatchNorm norm(op);
  Calculator& compute = norm.compute;
  const Tensor& gradient = op.operand(4);
  const Tensor normal = norm.overDeviation(norm.centred(op.operand(2)), op.operand(3));
  const Tensor aligned = compute("multiply", gradient, normal);
  Tensor rest = compute("subtract", gradient, norm.spread(norm.mean(gradient)));
  rest = compute("subtract", rest, compute("multiply", normal, norm.spread(norm.mean(aligned))));
  rest = norm.overDeviation(compute("multiply", rest, norm.spread(op.operand(1))), op.operand(3));
  op.give(std::array{rest, norm.sum(aligned), norm.sum(gradient)});
}

}  // namespace irpad::stablehlo
