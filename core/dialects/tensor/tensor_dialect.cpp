#include "dialects/tensor/tensor_dialect.h"

#include "dialects/shaped/reshapes.h"
#include "dialects/shaped/slices.h"
#include "dialects/tensor/tensor_checks.h"

namespace irpad::tensor {
namespace {

using namespace constraints;
using namespace shaped;
using shaped::elementOf;

constexpr std::string_view kYield = "tensor.yield";
constexpr RegionDefinition kBody{"body", Arity::One, 1, 1};
constexpr const Constraint& kBits = tensorOf<anyOf<kInteger, kFloat>>;
constexpr const Constraint& kSizeList = allOf<tensorOf<anyOf<kSignlessInteger, kIndex>>, ofRank<1>>;

class TensorDialect final : public Dialect {
 public:
  TensorDialect() : Dialect("tensor", Coverage::Growing) {
    addSources();
    addElements();
    addSlices();
    addShapes();
  }

  std::string_view constantOp() const override { return "arith.constant"; }

 private:
  /// Ops that make a tensor from nothing but scalars.
  void addSources() {
    addOp({
        .name = "tensor.empty",
        .summary = "Gives a tensor that has a shape but no contents yet, for other ops to write into.",
        .traits = Trait::Pure,
        .operands = {indices("dynamicSizes")},
        .results = {accessed(Access::Allocate, "result", &kRankedTensor)},
        .syntax = "`(` $dynamicSizes `)` attr-dict `:` type($result)",
        .verify = [](OpVerifier& verifier, const Operation& op) { verifyDynamicSizes(verifier, op, op.operands()); },
    });
    addOp({
        .name = "tensor.from_elements",
        .summary = "Makes a tensor of its operands, row by row.",
        .traits = Trait::Pure,
        .operands = {{"elements", nullptr, Arity::Variadic, "result", elementTypeOrSelf}},
        .results = {accessed(Access::Allocate, "result", &allOf<kRankedTensor, kStaticShape>)},
        .syntax = "$elements attr-dict `:` type($result)",
        .verify = verifyFromElements,
        .nameResults = named<"from_elements">,
    });
    addOp({
        .name = "tensor.splat",
        .summary = "Makes a tensor whose every element is the same value.",
        .traits = Trait::Pure,
        .operands = {elementOf("aggregate", "input"), indices("dynamicSizes")},
        .results = {accessed(Access::Allocate, "aggregate", &kRankedTensor)},
        .syntax = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
        .verify = [](OpVerifier& verifier,
                     const Operation& op) { verifyDynamicSizes(verifier, op, operandGroup(op, 1)); },
        .nameResults = named<"splat">,
    });
    addOp({
        .name = "tensor.generate",
        .summary = "Makes a tensor by running its body on the indices of each element.",
        .traits = Trait::SingleBlock | Trait::PureIfBodyIs,
        .operands = {indices("dynamicExtents")},
        .results = {accessed(Access::Allocate, "result", &kRankedTensor)},
        .regions = {kBody},
        .terminator = kYield,
        .syntax = "$dynamicExtents $body attr-dict `:` type($result)",
        .verify = verifyGenerate,
        .nameResults = named<"generated">,
    });
    addOp({
        .name = kYield,
        .summary = "Ends the body of 'tensor.generate' or 'tensor.pad', and gives the element for its indices.",
        .traits = Trait::Terminator | Trait::Pure,
        .operands = {{"value"}},
        .parents = {"tensor.generate", "tensor.pad"},
        .syntax = "$value attr-dict `:` type($value)",
    });
  }

  void addElements() {
    addOp({
        .name = "tensor.extract",
        .summary = "Gives the element of a tensor at these indices.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::Read, "tensor", &kRankedTensor), indices()},
        .results = {elementOf("tensor", "result")},
        .syntax = "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
        .verify = [](OpVerifier& verifier,
                     const Operation& op) { verifyIndices(verifier, op, op.operand(0), operandGroup(op, 1)); },
        .nameResults = named<"extracted">,
    });
    addOp({
        .name = "tensor.insert",
        .summary = "Gives a new tensor that differs from the old in one element. The old one stays as it is.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {elementOf("dest", "scalar"), accessed(Access::Write, "dest", &kRankedTensor), indices()},
        .results = {{.name = "result", .typeFrom = "dest"}},
        .syntax = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
        .verify = [](OpVerifier& verifier,
                     const Operation& op) { verifyIndices(verifier, op, op.operand(1), operandGroup(op, 2)); },
        .nameResults = named<"inserted">,
    });
  }

  void addSlices() {
    addOp(asSlice({
        .name = "tensor.extract_slice",
        .summary = "Gives a box of a tensor's elements, by its offsets, sizes and strides.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::View, "source", &kRankedTensor)},
        .results = {{"result", &kRankedTensor}},
        .nameResults = named<"extracted_slice">,
    }));
    addOp(asSlice({
        .name = "tensor.insert_slice",
        .summary = "Gives a new tensor that differs from the old in one box, by its offsets, sizes and strides.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::Read, "source", &kRankedTensor), accessed(Access::Write, "dest", &kRankedTensor)},
        .results = {{.name = "result", .typeFrom = "dest"}},
        .nameResults = named<"inserted_slice">,
    }));
    addOp(asSlice({
        .name = "tensor.parallel_insert_slice",
        .summary = "Says which box of a shared output one thread of 'scf.forall' writes, and with what.",
        .operands = {accessed(Access::Read, "source", &kRankedTensor), accessed(Access::Write, "dest", &kRankedTensor)},
        .parents = {"scf.forall.in_parallel"},
    }));
    addOp({
        .name = "tensor.pad",
        .summary = "Adds elements before and after each dimension. Its body gives their value.",
        .traits = Trait::SingleBlock | Trait::PureIfBodyIs,
        .operands = {accessed(Access::Read, "source", &kRankedTensor), indices("low"), indices("high")},
        .results = {accessed(Access::Allocate, "result", &kRankedTensor)},
        .attributes = {{kLow, &kDenseI64ArrayAttr},
                       {kHigh, &kDenseI64ArrayAttr},
                       {"nofold", &kUnitAttr, kOptional},
                       kSegmentSizes},
        .regions = {kBody},
        .terminator = kYield,
        .syntax =
            "$source (`nofold` $nofold^)? `low` `` custom<IndexList>($low, $static_low) "
            "`high` `` custom<IndexList>($high, $static_high) $body attr-dict `:` type($source) `to` type($result)",
        .customParts = {&parts::kIndexList},
        .verify = verifyPad,
        .nameResults = named<"padded">,
        .dimensions = padRule,
    });
    addOp({
        .name = "tensor.concat",
        .summary = "Joins tensors end to end along one dimension.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::Read, "inputs", &kRankedTensor, Arity::Variadic)},
        .results = {accessed(Access::Allocate, "result", &kRankedTensor)},
        .attributes = {{"dim", &kBareI64}},
        .syntax = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
        .verify = verifyConcat,
        .nameResults = named<"concat">,
        .dimensions = concatRule,
    });
  }

  void addShapes() {
    addOp(defineDim("tensor.dim", kTensor));
    addNamed(defineRank("tensor.rank", kTensor), named<"rank">);
    addNamed(defineCollapse("tensor.collapse_shape", kTensor), named<"collapsed">);
    addNamed(defineExpand("tensor.expand_shape", kTensor), named<"expanded">);
    addOp(defineReshape("tensor.reshape", kTensor, kSizeList));
    addOp({
        .name = "tensor.cast",
        .summary = "Gives the same tensor, with a type that says more or less about its shape.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::View, "source", &kTensor)},
        .results = {{"dest", &kTensor}},
        .syntax = kCastSyntax,
        .verify = verifyCast,
        .nameResults = named<"cast">,
    });
    addOp({
        .name = "tensor.bitcast",
        .summary = "Reads the bits of each element as another type of the same width.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::Read, "source", &kBits)},
        .results = {{"dest", &kBits}},
        .syntax = kCastSyntax,
        .verify = verifyBitcast,
    });
  }

  void addNamed(OpDefinition definition, decltype(OpDefinition::nameResults) name) {
    definition.nameResults = name;
    addOp(std::move(definition));
  }
};

}  // namespace
}  // namespace irpad::tensor

std::unique_ptr<irpad::Dialect> irpad::createTensorDialect() { return std::make_unique<tensor::TensorDialect>(); }
