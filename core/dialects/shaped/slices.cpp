#include "dialects/shaped/slices.h"

#include "builtin/strides.h"
#include "dialects/shaped/execution.h"
#include "ir/dense_array.h"

namespace irpad::shaped {
namespace {

enum List : uint8_t { Offsets, Sizes, Steps };
constexpr std::string_view kListNouns[] = {"offset", "size", "stride"};

size_t groupOf(const Operation& op, List list) { return op.definition()->operands.size() - 3 + list; }

/// MLIR looks only at the numbers that are written in the lists. What constant ops add to those is a warning.
void verifyBounds(OpVerifier& verifier, const Operation& op, const SliceOp& slice) {
  const Shape shape = shapedTypeOf(slice.whole->get()).shape();
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    const auto numberOf = [&](MixedIndex entry) {
      return severity == Severity::Error ? entry.number : entry.constant().value_or(kFromOperand);
    };
    for (size_t i = 0; i < shape.size(); ++i) {
      const int64_t offset = numberOf(slice.offsets[i]);
      const int64_t size = numberOf(slice.sizes[i]);
      if (shape[i] == kDynamic || offset == kFromOperand || (severity == Severity::Warning && size <= 0)) continue;
      const int64_t last = Strides::sum(offset, Strides::product(Strides::sum(size, -1), numberOf(slice.strides[i])));
      const bool isComplete = size != kFromOperand && numberOf(slice.strides[i]) != kFromOperand;
      const auto isOutside = [&](int64_t index) {
        return index >= shape[i] || (index < 0 && severity != Severity::Error);
      };
      if (!isOutside(offset) && !(isComplete && isOutside(last))) continue;
      const Report report = verifier.report(severity, "slice-bounds"_code, op,
                                            sourceOf(op).find(kBoxKeys[isOutside(offset) ? Offsets : Sizes]).value);
      if (isOutside(offset)) {
        report << "starts at index " << offset;
      } else {
        report << "takes " << counted(size, "element") << " from index " << offset << " on, and so reaches index "
               << last;
      }
      report << " in dimension " << i << " of " << slice.whole->type() << ", which has "
             << counted(shape[i], "element");
      return;
    }
  }
}

/// Of the sizes `[1, 1, 4]`, either 1 could be the one that `1x4` keeps. So any dimension of size 1 counts as left out
/// whose stride the part has less often than the box.
bool hasLayoutOfBox(const SliceOp& slice) {
  const std::optional<Strides> part = stridesOf(slice.part().type());
  std::optional<Strides> box = stridesOf(typeOfBox(shapedTypeOf(slice.whole->get()), slice));
  if (!part || !box) return part == box;
  auto step = box->steps.begin();
  for (const MixedIndex& size : slice.sizes) {
    const bool goes = size == 1 && std::ranges::count(box->steps, *step) > std::ranges::count(part->steps, *step);
    step = goes ? box->steps.erase(step) : step + 1;
  }
  return part == box;
}

void verifySlice(OpVerifier& verifier, const Operation& op) {
  const SliceOp slice = boxOf(op);
  const ShapedType whole = shapedTypeOf(slice.whole->get());
  const ShapedType part = shapedTypeOf(slice.part());
  if (!verifyBox(verifier, op, whole.shape().size(), whole.shape().size())) return;
  if (whole.isa<MemRefType>() && !stridesOf(whole)) {
    verifier.error("view-layout"_code, op, rangeOf(*slice.whole))
        << "needs a layout that can be said in strides, but " << whole << " has none";
    return;
  }
  const std::optional<std::vector<bool>> dropped = slice.dropped();
  if (!dropped && slice.inserted) {
    verifier.error("shape-clash"_code, op, rangeOf(*slice.inserted))
        << "inserts " << part << ", but its sizes describe " << typeOfBox(whole, slice)
        << ", of which only dimensions of size 1 may be left out";
  } else if (!dropped) {
    reportResultType(verifier, op, typeOfBox(whole, slice))
        << ": the shape is the list of sizes, with '?' for a value, and only a size of 1 may be left out";
  } else if (!verifySameElements(verifier, op, slice.inserted ? part : whole, slice.inserted ? whole : part)) {
    return;
  } else if (!hasLayoutOfBox(slice)) {
    reportResultType(verifier, op, typeOfBox(whole, slice, *dropped))
        << ": a view stays in the memory of its source, so its layout says where it starts there and how far apart "
           "its elements lie";
  } else {
    verifyBounds(verifier, op, slice);
  }
}

}  // namespace

OpDefinition withBox(OpDefinition definition) {
  for (const std::string_view name : {"offsets", "sizes", "strides"}) definition.operands.push_back(indices(name));
  for (const std::string_view key : kBoxKeys) definition.attributes.push_back({key, &constraints::kDenseI64ArrayAttr});
  definition.attributes.push_back(kSegmentSizes);
  definition.customParts = {&parts::kIndexList};
  return definition;
}

OpDefinition asSlice(OpDefinition definition) {
#define IRPAD_BOX                                                                            \
  "`` custom<IndexList>($offsets, $static_offsets) custom<IndexList>($sizes, $static_sizes)" \
  "custom<IndexList>($strides, $static_strides) attr-dict `:` type($source)"
  definition.syntax = definition.operands.size() == 1 ? "$source" IRPAD_BOX "`to` type($result)"
                                                      : "$source `into` $dest" IRPAD_BOX "`into` type($dest)";
#undef IRPAD_BOX
  definition.verify = verifySlice;

  if (!definition.results.empty()) definition.execute = runSlice;
  definition.slice = boxOf;
  return withBox(std::move(definition));
}

SliceOp boxOf(const Operation& op) {
  const auto listOf = [&](List list) { return indexListOf(op, kBoxKeys[list], groupOf(op, list)); };
  const size_t whole = groupOf(op, Offsets) - 1;
  return {&op.operands()[whole], whole > 0 ? op.operands().data() : nullptr, listOf(Offsets), listOf(Sizes),
          listOf(Steps)};
}

bool verifyBox(OpVerifier& verifier, const Operation& op, size_t offsets, size_t rank) {
  for (const List list : {Offsets, Sizes, Steps}) {
    const std::string_view key = kBoxKeys[list];
    const std::vector<int64_t> numbers = op.attribute<DenseArrayAttr>(key).integers();
    const size_t wanted = list == Offsets ? offsets : rank;
    if (numbers.size() != wanted) {
      return verifier.error("slice-lists"_code, op, key)
             << "needs " << counted(wanted, kListNouns[list]) << (wanted == rank ? ", one for each dimension" : "")
             << ", but has " << numbers.size();
    }
    if (!verifyIndexList(verifier, "slice-lists"_code, op, key, groupOf(op, list))) return false;
    for (const int64_t number : numbers) {
      if (list == Steps || number >= 0 || number == kFromOperand) continue;
      return verifier.error("slice-lists"_code, op, key)
             << "has the " << kListNouns[list] << ' ' << number << ", but none can be negative";
    }
  }
  return true;
}

std::vector<int64_t> shapeOfSizes(const IndexList& sizes) {
  std::vector<int64_t> shape = numbersIn(sizes);
  std::ranges::replace(shape, kFromOperand, kDynamic);
  return shape;
}

ShapedType typeOfBox(ShapedType whole, const SliceOp& slice, const std::vector<bool>& dropped) {
  const auto keep = [&](std::vector<int64_t> all) {
    size_t dimension = 0;
    if (!dropped.empty()) std::erase_if(all, [&](int64_t) { return dropped[dimension++]; });
    return all;
  };
  Attribute layout;
  if (const std::optional<Strides> strides = stridesOf(whole)) {
    const Strides box = strides->sliced(numbersIn(slice.offsets), numbersIn(slice.strides));
    layout = Strides{box.offset, keep(box.steps)}.asLayout(whole.context());
  }
  return withShape(whole, keep(shapeOfSizes(slice.sizes)), layout);
}

}  // namespace irpad::shaped
