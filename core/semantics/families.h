#pragma once

// The dimension rules that dialects share. An op translates its attributes into the arguments of one of these.
//
// Unless a family says otherwise, it is about operand 0 and result 0. Where too little is known, it gives what it can:
// a rank without sizes, or nothing.

#include "semantics/dimension_rule.h"

namespace irpad::families {

/// The operands [begin, end). It is cut to those that are there.
struct Operands {
  size_t begin = 0;
  size_t end = SIZE_MAX;
};

/// For an op whose dimensions are the same whatever its attributes: `"bC,b->b,bC"`. Commas part the operands, and after
/// the arrow the results; those that are left out may be anything. Each character is a dimension, so a scalar has none.
///
///     a…z  a parallel factor       0…9  that size       ...  the same leading dimensions in each tensor that has it
///     A…Z  one that is needed whole  ?  any size          *  any shape       ~  a scalar or a vector
void signature(DimensionRule& rule, std::string_view text);

// Element by element

/// The operands and all results have one shape.
void elementwise(DimensionRule& rule, Operands operands = {});
/// As in NumPy: shapes line up at their ends, and a size of 1 stretches.
void broadcasting(DimensionRule& rule, Operands operands = {});
/// The operand is stretched in that way to `shape`.
void broadcastTo(DimensionRule& rule, const RuleArgument& shape);
/// Operand 1 is a vector that is laid along one axis of operand 0, as a bias is.
void alongChannels(DimensionRule& rule, int64_t axis);
/// The shape stays, but each element depends on others along `axes`: a softmax, a running sum or a reversal.
void along(DimensionRule& rule, const RuleArgument& axes);
/// The result has these sizes, and no operand has a part in them.
void generate(DimensionRule& rule, const RuleArgument& shape, size_t result = 0);

// Sums

/// Every result loses `axes`, or keeps them with a size of 1.
void reduce(DimensionRule& rule, const RuleArgument& axes, bool keepsDimensions);

struct MatrixProduct {
  bool transposesLhs = false;
  bool transposesRhs = false;
  /// What stands before the last two dimensions.
  enum class Batch : uint8_t { None, Same, Broadcast } batch = Batch::None;
  /// A vector counts as a row on the left and as a column on the right, as in NumPy.
  bool takesVectors = false;
};
void matrixProduct(DimensionRule& rule, MatrixProduct product);
/// `"ij,jk->ik"`, of all operands. `...` broadcasts. With no arrow, the letters that occur once stay, in their order
/// in the alphabet.
void einsum(DimensionRule& rule, std::string_view equation, RulePlace place);

// Sliding windows

/// How a window slides along one dimension.
struct Window {
  enum class Padding : uint8_t {
    /// By `before` and `after`.
    Explicit,
    /// By as much as it takes for a window to start at every stride.
    Same,
  };

  int64_t size = 1;
  int64_t stride = 1;
  /// How far apart the elements that it takes are.
  int64_t dilation = 1;
  Padding padding = Padding::Explicit;
  int64_t before = 0;
  int64_t after = 0;
  /// A last window that hangs over the end counts.
  bool roundsUp = false;
  /// How far apart the input's elements are moved before it is padded.
  int64_t inputDilation = 1;
  /// A window that is larger than the input is no fault, and gives an empty result.
  bool mayNotFit = false;
  /// In a convolution: the filter is read backwards.
  bool isReversed = false;
};
/// There is a window for each dimension. The `inputs` have one shape, and so have all results.
void pool(DimensionRule& rule, std::span<const Window> windows, Operands inputs = {0, 1});
/// Operand 1 has an element for each place of the windows over operand 0, and the result is like operand 0.
void unpool(DimensionRule& rule, std::span<const Window> windows);

/// Which dimension of a convolution's tensor is which.
struct ConvolutionLayout {
  /// In the filter, its output channels.
  int64_t batch;
  int64_t channels;
  std::vector<int64_t> spatial;
};

/// Operand 0 is the input, and operand 1 the filter. The result is laid out like the input.
struct Convolution {
  /// One for each spatial dimension. Their sizes come from the filter.
  std::vector<Window> windows;
  /// NCHW, and not NHWC.
  bool hasChannelsFirst = false;
  /// OIHW, and not HWIO.
  bool hasFilterChannelsFirst = false;
  /// Into how many groups the channels fall. `kDynamic` if that is whatever the filter implies.
  int64_t groups = 1;
  /// Each input channel has filters of its own: the filter is HWIM, and the result has I × M channels.
  bool isDepthwise = false;
  /// Into how many groups the batch falls. Each has filters of its own, and the result's batch is that of one group.
  int64_t batchGroups = 1;
  /// Of the input, the filter and the result, in place of the two orders above. Each must name every dimension once.
  std::vector<ConvolutionLayout> layouts = {};
};
void convolution(DimensionRule& rule, const Convolution& convolution);

// The same elements in another arrangement

void transpose(DimensionRule& rule, const RuleArgument& permutation);
/// One size may be -1, for what is left over.
void reshape(DimensionRule& rule, const RuleArgument& shape);
/// `axes` count the result's dimensions.
void insertUnitDimensions(DimensionRule& rule, const RuleArgument& axes);
/// With no axes, all dimensions of size 1 go.
void dropUnitDimensions(DimensionRule& rule, const RuleArgument& axes);

// Parts and wholes

/// The result has the operand's dimensions, with these sizes: any slice or pad, once its bounds are worked out.
void resize(DimensionRule& rule, Shape sizes, size_t result = 0);
/// A size of -1 takes all that is left.
void slice(DimensionRule& rule, const RuleArgument& starts, const RuleArgument& sizes);
/// `amounts` has two for each dimension: before it and after it.
void pad(DimensionRule& rule, const RuleArgument& amounts);
void tile(DimensionRule& rule, const RuleArgument& multiples);
// `axis` has one value, in all of these.
void concatenate(DimensionRule& rule, const RuleArgument& axis, Operands operands = {});
/// Into the results, which have `sizes` along the axis, or else equal sizes. One size may be -1.
void split(DimensionRule& rule, const RuleArgument& axis, const RuleArgument* sizes, size_t operand = 0);
/// The operands have one shape, and are laid along a new axis.
void stack(DimensionRule& rule, const RuleArgument& axis, Operands operands = {});
void unstack(DimensionRule& rule, const RuleArgument& axis);
/// Operand 1 holds indices along `axis` of operand 0, and the two share their first `batchDimensions`.
void gather(DimensionRule& rule, const RuleArgument& axis, int64_t batchDimensions);
/// The last dimension of operand 1 holds an index for each of the first dimensions of operand 0.
void gatherByTuples(DimensionRule& rule);

/// How many elements there are once `interior` more stand between each two, and the others at the ends. It is negative
/// if those take too many away. Nothing if that is not known.
std::optional<int64_t> paddedSize(int64_t size, int64_t before, int64_t after, int64_t interior);
/// How many elements Python's `start:stop:step` takes of `size`. A bound that is left out is nothing.
int64_t sizeOfRange(int64_t size, std::optional<int64_t> start, std::optional<int64_t> stop, int64_t step);

}  // namespace irpad::families
