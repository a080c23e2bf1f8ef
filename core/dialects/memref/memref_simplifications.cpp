#include "dialects/memref/memref_simplifications.h"

#include "dialects/shaped/checks.h"
#include "dialects/shaped/simplifications.h"

namespace irpad::memref {
namespace {

using namespace shaped;

bool eraseUnreadMemory(Operation& op, Rewriter& rewriter) {
  if (op.name() != "memref.alloc" && op.name() != "memref.alloca") return false;
  const auto neverReads = [](const OpOperand& use) {
    return use.owner().name() == "memref.dealloc" || (use.owner().name() == "memref.store" && use.index() == 1);
  };
  const auto uses = op.result(0).uses();
  if (!std::all_of(uses.begin(), uses.end(), neverReads)) return false;
  while (!op.result(0).isUnused()) rewriter.erase(op.result(0).uses().begin()->owner());
  return rewriter.erase(op);
}

bool eraseIdleCopy(Operation& op, Rewriter& rewriter) {
  const auto isEmpty = [](const OpOperand& operand) {
    return std::ranges::count(shapedTypeOf(operand.get()).shape(), 0) > 0;
  };
  return (&op.operand(0) == &op.operand(1) || std::ranges::any_of(op.operands(), isEmpty)) && rewriter.erase(op);
}

constexpr RewritePattern kUnreadMemory{
    "unread-memory",
    "Erases an allocation that nothing reads, with its stores and its 'memref.dealloc'.",
    {},
    eraseUnreadMemory};
constexpr RewritePattern kIdleCopy{"idle-copy", "Erases a copy of a memref onto itself, or of no elements.",
                                   "memref.copy", eraseIdleCopy};

constexpr const RewritePattern* kEach[] = {&kKnownSize,   &kKnownRank,    &kSameType,      &kSkipCast,
                                           &kUndoReshape, &kWholeSlice,   &kMergeReshapes, &kConstantSizes,
                                           &kConstantBox, &kUnreadMemory, &kIdleCopy};

}  // namespace

Patterns simplifications() { return kEach; }

}  // namespace irpad::memref
