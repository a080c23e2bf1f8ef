#include <gmock/gmock.h>

#include "document/document.h"

namespace irpad {
namespace {

/// The three sizes are the weights' own, that of their use, and that of all that follows.
std::string network(int declared, int used, int following, std::string_view attributes = "") {
  const std::string type = concat("tensor<8x", following, "xf32>");
  return concat("func.func @main(%x: tensor<8x4xf32>, %w: tensor<4x", declared, "xf32>) -> ", type, " {\n",
                "  %y = \"tf.MatMul\"(%x, %w) ", attributes, " : (tensor<8x4xf32>, tensor<4x", used, "xf32>) -> ", type,
                "\n  %z = call @activate(%y) : (", type, ") -> ", type, "\n  return %z : ", type, "\n}\n",
                "func.func private @activate(%a: ", type, ") -> ", type, " {\n", "  %b = \"tf.Relu\"(%a) : (", type,
                ") -> ", type, "\n  return %b : ", type, "\n}\n");
}

/// Empty if no fix's title starts like that.
std::string afterFix(std::string text, std::string_view title) {
  for (const DiagnosticRecord& diagnostic : Document(text).diagnostics()) {
    for (const FixRecord& fix : diagnostic.fixes) {
      if (!fix.title.starts_with(title)) continue;
      for (auto edit = fix.edits.rbegin(); edit != fix.edits.rend(); ++edit) {
        text.replace(edit->from, edit->to - edit->from, edit->insert);
      }
      return text;
    }
  }
  return {};
}

TEST(ShapeFixTests, OneFixCarriesAResultThroughItsUsersACallAndTheSignatures) {
  EXPECT_EQ(afterFix(network(10, 10, 3), "Make the shape 8x10, and carry it on to 3 more"), network(10, 10, 10));
  EXPECT_THAT(Document(network(10, 10, 10)).diagnostics(), testing::IsEmpty());
}

TEST(ShapeFixTests, OneFixCarriesAShapeThatWasChangedAtItsDefinition) {
  EXPECT_EQ(afterFix(network(10, 3, 3), "Use the shape 4x10 everywhere"), network(10, 10, 10));
}

TEST(ShapeFixTests, AClashMarksBothSizes) {
  const std::string text = network(3, 3, 3, "{transpose_b = true}");
  const std::vector<DiagnosticRecord> diagnostics = Document(text).diagnostics();
  ASSERT_EQ(diagnostics.size(), 1U);
  ASSERT_EQ(diagnostics[0].notes.size(), 1U);
  EXPECT_EQ(text.substr(diagnostics[0].from - 2, 7), "4x3xf32");
  EXPECT_EQ(text.substr(diagnostics[0].notes[0].from - 2, 7), "8x4xf32");
}

}  // namespace
}  // namespace irpad
