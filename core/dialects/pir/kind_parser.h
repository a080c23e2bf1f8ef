#pragma once

#include "dialects/pir/scanner.h"
#include "dialects/pir/types.h"
#include "formats/mlir/source_index.h"
#include "source/parsed_op.h"

namespace irpad::pir {

/// Reads types and attributes.
class KindParser : public Scanner {
 public:
  /// `index` may be null.
  KindParser(Context& context, std::string_view text, Diagnostics& diagnostics, SourceIndex* index)
      : Scanner(text, diagnostics), context_(context), index_(index) {}

  Context& context() const { return context_; }

  /// One that is wrong is reported, passed over and poisoned. Null only if there is nothing to pass over.
  Type parseType();
  /// As `parseType`, but never null, since some attributes print as nothing.
  Attribute parseAttribute();
  /// dictionary ::= `{` (key `:` attribute (`,` key `:` attribute)*)? `}`
  /// False if it does not end as it should. `dictionary` then has the entries before the fault.
  bool parseDictionary(DictionaryAttr& dictionary, DictionarySource& source);

 private:
  // Each of these gives null after an error.

  Type readType();
  Type readTensorType(std::string_view keyword, uint32_t begin);
  Type readVecType();
  Type readForeignType(std::string_view word, uint32_t begin);

  Attribute readAttribute();
  Attribute readWordAttribute();
  Attribute readTaggedAttribute();
  Attribute readString();
  Attribute readArray();
  Attribute readNumber(NumberTag tag);
  template <typename Enumerator>
  Enumerator readEnumerator(bool isTagged);
  Attribute readPlace(bool isTagged);
  Attribute readKernelKey();
  Attribute readOpaque();

  ProcessMeshAttribute readMesh(std::string_view shapeKey);
  Attribute readMeshOrTensorDist();
  TensorDistAttribute readTensorDist(ProcessMeshAttribute mesh, uint32_t begin);
  bool readPartialAxis(std::vector<PartialAxis>& partial);
  bool readPlacements(std::vector<std::string_view>& placements);
  bool readDistEntries(std::string_view key, std::vector<Attribute>& entries);
  Attribute readOperationDist();

  /// Runs `read` one level deeper, unless that is too deep.
  template <typename Result>
  Result nested(Result (KindParser::*read)());
  bool isTooDeep();
  void record(uint32_t begin, Handle handle);

  /// `Concrete::getChecked`, with a fault in parameter number i marked at `ranges[i]`, else from `begin` to here.
  template <typename Concrete, typename... Params>
  Concrete checked(uint32_t begin, std::initializer_list<SourceRange> ranges, Params... params) {
    const auto report = [&](Code code, unsigned parameter) {
      const bool hasRange = parameter < ranges.size() && !ranges.begin()[parameter].empty();
      return diagnostics().error(code, hasRange ? ranges.begin()[parameter] : rangeFrom(begin));
    };
    return Concrete::getChecked(report, context_, params...);
  }

  Context& context_;
  SourceIndex* index_;
  unsigned depth_ = 0;
};

template <typename Result>
Result KindParser::nested(Result (KindParser::*read)()) {
  if (isTooDeep()) return {};
  const uint32_t begin = next();
  ++depth_;
  const Result result = (this->*read)();
  --depth_;
  record(begin, result);
  return result;
}

}  // namespace irpad::pir
