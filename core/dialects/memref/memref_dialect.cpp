#include "dialects/memref/memref_dialect.h"

#include <bit>

#include "dialects/memref/atomic_kinds.h"
#include "dialects/memref/memref_checks.h"
#include "dialects/memref/memref_execution.h"
#include "dialects/memref/memref_simplifications.h"
#include "dialects/memref/memref_syntax.h"
#include "dialects/memref/prefetch.h"
#include "dialects/shaped/execution.h"
#include "dialects/shaped/reshapes.h"
#include "dialects/shaped/slices.h"

namespace irpad::memref {
namespace {

using namespace constraints;
using namespace shaped;
using shaped::elementOf;

constexpr Constraint kStrided{"a memref whose layout can be said in strides",
                              [](MemRefType type) { return stridesOf(type).has_value(); }};
constexpr Constraint kByte{"'i8'", [](Type type) { return isSignlessInteger(type, 8); }, "i8"};
constexpr Constraint kPowerOfTwo{"that is a power of two", [](IntegerAttr number) {
                                   return number.toInt64() > 0 &&
                                          std::has_single_bit(static_cast<uint64_t>(number.toInt64()));
                                 }};
constexpr Constraint kBareAlignment{.parts = partsOf<kI32Attr, kPowerOfTwo>,
                                    .read = [](Parser& parser) { return kBareI32.read(parser); },
                                    .write = [](Printer& printer, Attribute value) { kBareI32.write(printer, value); }};
constexpr Constraint kContentsAttr{"'uninitialized', or elements such as dense<…>", is<UnitAttr, ElementsAttr>};
constexpr const Constraint& kFixedMemRef = allOf<kRankedMemRef, kStaticShape>;
constexpr const Constraint& kList = allOf<kMemRef, ofRank<1>>;
constexpr const Constraint& kNumber = anyOf<kSignlessInteger, kFloat>;

constexpr AttributeDefinition kAlignment{"alignment", &allOf<kI64Attr, kPowerOfTwo>, kOptional};
constexpr AttributeDefinition kNonTemporal{"nontemporal", &kBoolAttr, kOptional, "false"};
constexpr std::string_view kAllocSyntax =
    "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";

class MemRefDialect final : public Dialect {
 public:
  MemRefDialect() : Dialect("memref", Coverage::Growing) {}

  std::string_view constantOp() const override { return "arith.constant"; }

 private:
  void add(OpDefinition definition) {
    definition.simplifications = simplifications();
    addOp(std::move(definition));
  }

  void addOps() override {
    addAllocations();
    addAccesses();
    addViews();
    addQuestions();
  }

  void addAllocations() {
    add({
        .name = "memref.alloc",
        .summary = "Gives new memory on the heap, which lasts until it is freed. Nothing is written in it yet.",
        .traits = Trait::DeclaresAccesses,
        .operands = {indices(kDynamicSizes), indices("symbolOperands")},
        .results = {accessed(Access::Allocate, "memref", &kRankedMemRef)},
        .attributes = {kAlignment, kSegmentSizes},
        .syntax = kAllocSyntax,
        .verify = verifyAlloc,
        .nameResults = named<"alloc">,
        .execute = runAlloc,
    });
    add({
        .name = "memref.alloca",
        .summary = "Gives new memory on the stack, which lasts until the function returns.",
        .traits = Trait::DeclaresAccesses,
        .operands = {indices(kDynamicSizes), indices("symbolOperands")},
        .results = {accessed(Access::Allocate, "memref", &kRankedMemRef)},
        .attributes = {kAlignment, kSegmentSizes},
        .syntax = kAllocSyntax,
        .verify = verifyAlloca,
        .nameResults = named<"alloca">,
        .execute = runAlloca,
    });
    add({
        .name = "memref.realloc",
        .summary = "Gives memory of another size that starts with the same elements, and frees the old.",
        .operands = {accessed(Access::Free, "source", &kList), {"dynamicResultSize", &kIndex, Arity::Optional}},
        .results = {accessed(Access::Allocate, "result", &kList)},
        .attributes = {kAlignment},
        .syntax = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)",
        .verify = verifyRealloc,
        .execute = runRealloc,
    });
    add({
        .name = "memref.dealloc",
        .summary = "Frees the memory that 'memref.alloc' gave. No view of it may be used afterwards.",
        .traits = Trait::DeclaresAccesses,
        .operands = {accessed(Access::Free, "memref", &kMemRef)},
        .syntax = "$memref attr-dict `:` type($memref)",
        .execute = runDealloc,
    });
    add({
        .name = kGlobal,
        .summary = "Declares memory that has a name, and lasts as long as the program.",
        .traits = Trait::Symbol,
        .attributes = {{kSymbolName, &kBareSymbol},
                       {kSymbolVisibility, &kBareString, kOptional},
                       {"type", &kFixedMemRef},
                       {"initial_value", &kContentsAttr, kOptional},
                       {"constant", &kUnitAttr, kOptional},
                       kAlignment},
        .syntax = "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($type, $initial_value) "
                  "attr-dict",
        .customParts = {&kContents},
        .verify = verifyGlobal,
    });
    add({
        .name = "memref.get_global",
        .summary = "Gives the memory of a global. Each use gets the same memory.",
        .traits = Trait::Pure,
        .results = {{"result", &kFixedMemRef}},
        .attributes = {{"name", &kFlatSymbolRefAttr}},
        .syntax = "$name `:` type($result) attr-dict",
        .verify = verifyGetGlobal,
        .execute = runGetGlobal,
    });
  }

  void addAccesses() {
    addOp(definePrefetch());
    add({
        .name = "memref.load",
        .summary = "Reads the element of a memref at these indices.",
        .traits = Trait::DeclaresAccesses | Trait::MayFail,
        .operands = {accessed(Access::Read, "memref", &kRankedMemRef), indices()},
        .results = {elementOf("memref", "result")},
        .attributes = {kNonTemporal, kAlignment},
        .syntax = "$memref `[` $indices `]` attr-dict `:` type($memref)",
        .verify = verifyLoad,
        .execute = runLoad,
    });
    add({
        .name = "memref.store",
        .summary = "Writes the element of a memref at these indices. Every view of that memory sees the change.",
        .traits = Trait::DeclaresAccesses | Trait::MayFail,
        .operands = {elementOf("memref", "value"), accessed(Access::Write, "memref", &kRankedMemRef), indices()},
        .attributes = {kNonTemporal, kAlignment},
        .syntax = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
        .verify = verifyStore,
        .execute = runStore,
    });
    add({
        .name = "memref.atomic_rmw",
        .summary =
            "Reads an element, combines it with a value and writes it back, all in one step. It gives the old element.",
        .traits = Trait::DeclaresAccesses | Trait::MayFail,
        .operands = {{"value", &kNumber, Arity::One, "memref", elementTypeOrSelf},
                     accessed(Access::Write, "memref", &kRankedMemRef),
                     indices()},
        .results = {{.name = "result", .typeFrom = "value"}},
        .attributes = {{"kind", &kAtomicKindAttr}},
        .syntax = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` "
                  "type($result)",
        .verify = verifyAtomicUpdate,
        .execute = runAtomicUpdate,
    });
    add({
        .name = "memref.copy",
        .summary = "Copies every element of one memref to another of the same shape. Their layouts may differ.",
        .traits = Trait::DeclaresAccesses | Trait::MayFail,
        .operands = {accessed(Access::Read, "source", &kMemRef), accessed(Access::Write, "target", &kMemRef)},
        .syntax = "$source `,` $target attr-dict `:` type($source) `to` type($target)",
        .verify = verifyCopy,
        .execute = runCopy,
    });
  }

  /// Ops that give other indices for the same memory.
  void addViews() {
    add(asSlice({
        .name = "memref.subview",
        .summary = "Gives a view of a box of a memref, by its offsets, sizes and strides. Nothing is copied.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::View, "source", &kRankedMemRef)},
        .results = {{"result", &kRankedMemRef}},
        .nameResults = named<"subview">,
    }));
    add(withBox({
        .name = "memref.reinterpret_cast",
        .summary =
            "Gives a view of the same allocation with a new offset, sizes and strides, whatever the old ones were.",
        .traits = Trait::Pure,
        .operands = {accessed(Access::View, "source", &kMemRef)},
        .results = {{"result", &kStrided}},
        .syntax = "$source `to` `offset` `` `:` custom<IndexList>($offsets, $static_offsets) `,` `sizes` `` `:` "
                  "custom<IndexList>($sizes, $static_sizes) `,` `strides` `` `:` "
                  "custom<IndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)",
        .verify = verifyReinterpretCast,
        .nameResults = named<"reinterpret_cast">,
        .execute = runReinterpretCast,
    }));
    add({
        .name = "memref.transpose",
        .summary = "Gives a view with the dimensions in another order. Only the strides change places.",
        .traits = Trait::Pure,
        .operands = {accessed(Access::View, "in", &kStrided)},
        .results = {{"result", &kStrided}},
        .attributes = {{"permutation", &kBareMap}},
        .syntax = "$in $permutation attr-dict `:` type($in) `to` type($result)",
        .verify = verifyTranspose,
        .nameResults = named<"transpose">,
        .dimensions = transposeRule,
        .execute = runTranspose,
    });
    add({
        .name = "memref.view",
        .summary = "Reads a buffer of bytes, from some byte on, as a memref of another shape and element type.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::View, "source", &allOf<memRefOf<kByte>, ofRank<1>>),
                     {"byte_shift", &kIndex},
                     indices(kDynamicSizes)},
        .results = {{"result", &kRankedMemRef}},
        .syntax = "$source `[` $byte_shift `]` `` `[` $dynamicSizes `]` attr-dict `:` type($source) `to` type($result)",
        .verify = verifyView,
        .nameResults = named<"view">,
        .execute = runView,
    });
    add(with(defineCollapse("memref.collapse_shape", kStrided), {named<"collapse_shape">}));
    add(with(defineExpand("memref.expand_shape", kStrided), {named<"expand_shape">}));
    OpDefinition reshape =
        defineReshape("memref.reshape", kMemRef, allOf<memRefOf<anyOf<kSignlessInteger, kIndex>>, ofRank<1>>);
    reshape.traits = Trait::DeclaresAccesses | Trait::MayFail;
    add(std::move(reshape));
    add({
        .name = "memref.cast",
        .summary = "Gives the same memref, with a type that says more or less about its shape and layout.",
        .traits = Trait::Pure | Trait::MayFail,
        .operands = {accessed(Access::View, "source", &kMemRef)},
        .results = {{"dest", &kMemRef}},
        .syntax = kCastSyntax,
        .verify = verifyCast,
        .nameResults = named<"cast">,
        .execute = runCast,
    });
    add({
        .name = "memref.memory_space_cast",
        .summary = "Gives the same memory as it is seen from another memory space.",
        .traits = Trait::Pure,
        .operands = {accessed(Access::View, "source", &kMemRef)},
        .results = {{"dest", &kMemRef}},
        .syntax = kCastSyntax,
        .verify = verifyMemorySpaceCast,
        .nameResults = named<"memspacecast">,
        .execute = handOn,
    });
    add({
        .name = "memref.assume_alignment",
        .summary = "Gives the same memref, with the promise that its address is a multiple of this number.",
        .traits = Trait::Pure,
        .operands = {accessed(Access::View, "memref", &kRankedMemRef)},
        .results = {{.name = "result", .typeFrom = "memref"}},
        .attributes = {{"alignment", &kBareAlignment}},
        .syntax = "$memref `,` $alignment attr-dict `:` type($memref)",
        .nameResults = named<"assume_align">,
        .execute = handOn,
    });
  }

  void addQuestions() {
    add(defineDim("memref.dim", kMemRef));
    add(defineRank("memref.rank", kMemRef));
    add({
        .name = "memref.extract_strided_metadata",
        .summary = "Takes a memref apart into its allocation, its offset, its sizes and its strides.",
        .traits = Trait::Pure,
        .operands = {accessed(Access::View, "source", &kStrided)},
        .results = {{"base_buffer", &kRankedMemRef}, {"offset", &kIndex}, indices("sizes"), indices("strides")},
        .syntax = "$source `:` type($source) `->` type(results) attr-dict",
        .verify = verifyMetadata,
        .nameResults = nameMetadata,
        .execute = runMetadata,
    });
  }
};

}  // namespace
}  // namespace irpad::memref

std::unique_ptr<irpad::Dialect> irpad::createMemRefDialect() { return std::make_unique<memref::MemRefDialect>(); }
