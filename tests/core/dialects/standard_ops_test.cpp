#include <gmock/gmock.h>

#include "document/document.h"

namespace irpad {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// `text` with the first fix of its only diagnostic applied.
std::string fixed(std::string text) {
  const std::vector<DiagnosticRecord> diagnostics = Document(text).diagnostics();
  if (diagnostics.size() != 1 || diagnostics[0].fixes.empty()) return "no single fix";
  const TextEdit& edit = diagnostics[0].fixes[0].edits[0];
  text.replace(edit.from, edit.to - edit.from, edit.insert);
  EXPECT_THAT(Document(text).diagnostics(), IsEmpty());
  return text;
}

TEST(Fixes, MakeADeclarationPrivate) {
  EXPECT_EQ(fixed("func.func @f()"), "func.func private @f()");
  EXPECT_EQ(fixed("func.func public @f()"), "func.func private @f()");
}

TEST(Fixes, NameTheNearestCallee) {
  EXPECT_EQ(fixed("func.func @recur() { call @recurr() : () -> () return }"),
            "func.func @recur() { call @recur() : () -> () return }");
}

TEST(Fixes, TurnACastAround) {
  EXPECT_EQ(fixed("%x = arith.constant 1.0 : f32 %y = arith.extf %x : f32 to f16"),
            "%x = arith.constant 1.0 : f32 %y = arith.truncf %x : f32 to f16");
}

TEST(IndexSwitch, ItsOpsAreListedInTextOrder) {
  const Document document(R"(%i = arith.constant 0 : index
    scf.index_switch %i
    case 1 { scf.yield }
    case 2 { scf.yield }
    default { scf.yield })");
  std::vector<uint32_t> lines;
  for (const OperationRecord& op : document.operations()) {
    if (op.kind == "scf.yield") lines.push_back(op.line);
  }
  EXPECT_THAT(lines, ElementsAre(3, 4, 5));
}

}  // namespace
}  // namespace irpad
