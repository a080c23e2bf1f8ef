#include "dialects/tensor/tensor_dialect.h"

#include "dialects/bufferization/models.h"
#include "dialects/shaped/execution.h"
#include "dialects/shaped/reshapes.h"
#include "dialects/shaped/slices.h"
#include "dialects/tensor/tensor_checks.h"
#include "dialects/tensor/tensor_execution.h"
#include "dialects/tensor/tensor_simplifications.h"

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
  TensorDialect() : Dialect("tensor", Coverage::Growing) {}

  std::string_view constantOp() const override { return "arith.constant"; }

 private:
  void add(OpDefinition definition) {
    definition.simplifications = simplifications();
    addOp(std::move(definition));
  }

  void addOps() override {
    addSources();
    addElements();
    addSlices();
    addShapes();
  }

  /// Ops that make a tensor from nothing but scalars.
  void addSources() {
    add({
        .name = "tensor.empty",
        .summary = "Gives a tensor that has a shape but no contents yet, for other ops to write into.",
        .traits = Trait::Pure,
        .operands = {indices(kDynamicSizes)},
        .results = {accessed(Access::Allocate, "result", &kRankedTensor)},
        .syntax = "`(` $dynamicSizes `)` attr-dict `:` type($result)",
        .verify = [](OpVerifier& verifier, const Operation& op) { verifyDynamicSizes(verifier, op, op.operands()); },
        .execute = runEmpty,
        .bufferization = &bufferization::kEmpty,
    });
    add({
        .name = "tensor.from_elements",
        .summary = "Makes a tensor of its operands, row by row.",
        .traits = Trait::Pure,
        .operands = {{"elements", nullptr, Arity::Variadic, "result", elementTypeOrSelf}},
        .results = {accessed(Access::Allocate, "result", &allOf<kRankedTensor, kStaticShape>)},
        .syntax = "$elements attr-dict `:` type($result)",
        .verify = verifyFromElements,
        .nameResults = named<"from_elements">,
        .execute = runFromElements,
        .bufferization = &bufferization::kFromElements,
    });
    add({
        .name = "tensor.splat",
        .summary = "Makes a tensor whose every element is the same value.",
        .traits = Trait::Pure,
        .operands = {elementOf("aggregate", "input"), indices(kDynamicSizes)},
        .results = {accessed(Access::Allocate, "aggregate", &kRankedTensor)},
        .syntax = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
        .verify = [](OpVerifier& verifier,
                     const Operation& op) { verifyDynamicSizes(verifier, op, operandGroup(op, 1)); },
        .nameResults = named<"splat">,
        .execute = runSplat,
        .bufferization = &bufferization::kSplat,
    });
    add({
        .name = "tensor.generate",
        .summary = "Makes a tensor by running its body on the indices of each element.",
        .traits = Trait::SingleBlock | Trait::PureIfBodyIs,
        .operands = {indices(kDynamicSizes)},
        .results = {accessed(Access::Allocate, "result", &kRankedTensor)},
        .regions = {kBody},
        .terminator = kYield,
        .syntax = "$dynamicSizes $body attr-dict `:` type($result)",
        .verify = verifyGenerate,
        .nameResults = named<"generated">,
        .execute = runGenerate,
        .bufferization = &bufferization::kGenerate,
    });
    add({
        .name = kYield,
        .summary = "Ends the body of 'tensor.generate' or 'tensor.pad', and gives the element for its indices.",
        .traits = Trait::Terminator | Trait::Pure,
        .operands = {{"value"}},
        .parents = {"tensor.generate", "tensor.pad"},
        .syntax = "$value attr-dict `:` type($value)",
    });
  }

  void addElements() {
    add({
        .name = "tensor.extract",
        .summary = "Gives the element of a tensor at these indices.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::Read, "tensor", &kRankedTensor), indices()},
        .results = {elementOf("tensor", "result")},
        .syntax = "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
        .verify = [](OpVerifier& verifier,
                     const Operation& op) { verifyIndices(verifier, op, op.operand(0), operandGroup(op, 1)); },
        .nameResults = named<"extracted">,
        .execute = runExtract,
        .bufferization = &bufferization::kExtract,
    });
    add({
        .name = "tensor.insert",
        .summary = "Gives a new tensor that differs from the old in one element. The old one stays as it is.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {elementOf("dest", "scalar"), accessed(Access::Write, "dest", &kRankedTensor), indices()},
        .results = {{.name = "result", .typeFrom = "dest"}},
        .syntax = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
        .verify = [](OpVerifier& verifier,
                     const Operation& op) { verifyIndices(verifier, op, op.operand(1), operandGroup(op, 2)); },
        .nameResults = named<"inserted">,
        .execute = runInsert,
        .bufferization = &bufferization::kInsert,
    });
  }

  void addSlices() {
    add(asSlice({
        .name = "tensor.extract_slice",
        .summary = "Gives a box of a tensor's elements, by its offsets, sizes and strides.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::View, "source", &kRankedTensor)},
        .results = {{"result", &kRankedTensor}},
        .nameResults = named<"extracted_slice">,
        .bufferization = &bufferization::kExtractSlice,
    }));
    add(asSlice({
        .name = "tensor.insert_slice",
        .summary = "Gives a new tensor that differs from the old in one box, by its offsets, sizes and strides.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::Read, "source", &kRankedTensor), accessed(Access::Write, "dest", &kRankedTensor)},
        .results = {{.name = "result", .typeFrom = "dest"}},
        .nameResults = named<"inserted_slice">,
        .bufferization = &bufferization::kInsertSlice,
    }));
    add(asSlice({
        .name = "tensor.parallel_insert_slice",
        .summary = "Says which box of a shared output one thread of 'scf.forall' writes, and with what.",
        .operands = {accessed(Access::Read, "source", &kRankedTensor), accessed(Access::Write, "dest", &kRankedTensor)},
        .parents = {"scf.forall.in_parallel"},
        .bufferization = &bufferization::kInsertSlice,
    }));
    add({
        .name = "tensor.pad",
        .summary = "Adds elements before and after each dimension. Its body gives their value.",
        .traits = Trait::SingleBlock | Trait::PureIfBodyIs | Trait::MayFail,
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
        .execute = runPad,
        .bufferization = &bufferization::kPad,
    });
    add({
        .name = "tensor.concat",
        .summary = "Joins tensors end to end along one dimension.",
        .traits = Trait::Pure | Trait::MovesElements | Trait::MayFail,
        .operands = {accessed(Access::Read, "inputs", &kRankedTensor, Arity::Variadic)},
        .results = {accessed(Access::Allocate, "result", &kRankedTensor)},
        .attributes = {{"dim", &kBareI64}},
        .syntax = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
        .verify = verifyConcat,
        .nameResults = named<"concat">,
        .dimensions = concatRule,
        .kernel = concatenate,
        .bufferization = &bufferization::kConcat,
    });
  }

  void addShapes() {
    add(with(defineDim("tensor.dim", kTensor), {nullptr, &bufferization::kQuestion}));
    add(with(defineRank("tensor.rank", kTensor), {named<"rank">, &bufferization::kQuestion}));
    add(with(defineCollapse("tensor.collapse_shape", kTensor), {named<"collapsed">, &bufferization::kCollapse}));
    add(with(defineExpand("tensor.expand_shape", kTensor), {named<"expanded">, &bufferization::kExpand}));
    add(with(defineReshape("tensor.reshape", kTensor, kSizeList), {nullptr, &bufferization::kReshape}));
    add({
        .name = "tensor.cast",
        .summary = "Gives the same tensor, with a type that says more or less about its shape.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::View, "source", &kTensor)},
        .results = {{"dest", &kTensor}},
        .syntax = kCastSyntax,
        .verify = verifyCast,
        .nameResults = named<"cast">,
        .execute = runCast,
        .bufferization = &bufferization::kCast,
    });
    add({
        .name = "tensor.bitcast",
        .summary = "Reads the bits of each element as another type of the same width.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::Read, "source", &kBits)},
        .results = {{"dest", &kBits}},
        .syntax = kCastSyntax,
        .verify = verifyBitcast,
        .execute = runBitcast,
    });
  }
};

}  // namespace
}  // namespace irpad::tensor

std::unique_ptr<irpad::Dialect> irpad::createTensorDialect() { return std::make_unique<tensor::TensorDialect>(); }
