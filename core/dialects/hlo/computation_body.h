#pragma once

#include "dialects/hlo/kinds.h"
#include "dialects/hlo/scanner.h"
#include "formats/mlir/source_index.h"
#include "support/hash_map.h"

namespace irpad::hlo {

/// The instructions of a computation that is being read, by their names.
class ComputationBody {
 public:
  ComputationBody(Block& block, const Scanner& in, SourceIndex* index) : block_(block), in_(in), index_(index) {}

  Block& block() const { return block_; }
  /// Appends the instruction. `name` is empty for one that is nested in another.
  void define(Operation& op, SourceRange name);
  /// If nothing above has that name, it stands for a value of the shape `otherwise`.
  Value& use(SourceRange name, Type otherwise);
  /// The instruction in `range` could not be read, so what it seems to use may be anything. If not even its name
  /// could be read, it may be the one that any later name means.
  void noteFault(SourceRange range, bool isNamed);
  /// Reports what could not be told until the end, and gives what the computation takes and gives.
  FunctionType finish();

  /// True if names that it does not define are no fault.
  bool isExcerpt = false;
  // What its signature says, if it has one.
  std::vector<SourceRange> listedParameters;
  Type listedResult;
  SourceRange listedResultRange;

 private:
  void reportUndefined() const;
  /// By their numbers. Nothing if one is missing.
  std::optional<std::vector<const Operation*>> sortParameters() const;
  Report error(Code code, SourceRange range) const { return in_.diagnostics().error(code, range); }

  Block& block_;
  const Scanner& in_;
  SourceIndex* index_;
  HashMap<std::string_view, Operation*> defined_;
  HashMap<std::string_view, Value*> undefined_;
  std::vector<const Operation*> parameters_;
  const Operation* root_ = nullptr;
  bool hasBrokenInstruction_ = false;
  bool hasLostName_ = false;
};

/// Offers the name among `defined` that is nearest to the one that is written.
void suggestAmong(Report report, const HashMap<std::string_view, Operation*>& defined, SourceRange name,
                  const Scanner& in);

}  // namespace irpad::hlo
