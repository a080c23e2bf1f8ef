#include "dialects/dtensor/dtensor_dialect.h"

#include "dialects/dtensor/sparse_marks.h"
#include "dialects/dtensor/sparse_passes.h"
#include "dialects/dtensor/string_checks.h"
#include "dialects/dtensor/value_layouts.h"
#include "dialects/tf_type/types.h"
#include "formats/mlir/parser.h"

namespace irpad {
namespace dtensor {
namespace {

/// `<` text `>`. The text is not made of MLIR's tokens.
std::optional<SourceRange> readRawBody(Parser& parser) {
  if (!parser.at(TokenKind::Less)) return parser.expected("'<'");
  const uint32_t begin = parser.position() + 1;
  const size_t end = parser.text().find('>', begin);
  if (end == std::string_view::npos) return parser.expected("a mesh or a layout between '<' and '>'");
  parser.resumeAt(end + 1);
  return SourceRange{begin, static_cast<uint32_t>(end)};
}

Report reportInBody(Parser& parser, SourceRange body, Code code, SourceRange part) {
  return parser.error(code, part.empty() ? SourceRange{body.begin - 1, body.end + 1} : part.shifted(body.begin));
}

Attribute readMeshAttr(Parser& parser, Type /*type*/) {
  const std::optional<SourceRange> body = readRawBody(parser);
  if (!body) return {};
  const std::string_view text = body->of(parser.text());
  const auto report = [&](Code code, SourceRange part) { return reportInBody(parser, *body, code, part); };
  return readMesh(text, report) ? MeshAttr::get(parser.context(), text) : Attribute();
}

Attribute readLayoutAttr(Parser& parser, Type /*type*/) {
  const std::optional<SourceRange> body = readRawBody(parser);
  if (!body) return {};
  const std::string_view text = body->of(parser.text());
  const std::optional<Layout> layout =
      readLayout(text, [&](Code code, SourceRange part) { return reportInBody(parser, *body, code, part); });
  if (!layout) return {};
  if (const SourceRange dropped = layout->droppedSpec.shifted(body->begin); !dropped.empty()) {
    explainDroppedSpec(parser.warning("dtensor-dropped-spec"_code, dropped), dropped.of(parser.text()));
  }
  return LayoutAttr::get(parser.context(), text);
}

class DTensorDialect final : public Dialect {
 public:
  DTensorDialect() : Dialect("dtensor", Coverage::Whole, {tf_type::kDialectName}) {
    addAttribute({"mesh", readMeshAttr});
    addAttribute({"layout", readLayoutAttr});
    addPass(kSparseToDensePass);
    addPass(kSparseExpansionPass);
  }

  void verifyWhole(OpVerifier& verifier, const Operation& root) const override { checkStrings(verifier, root); }

  const MarkInterface* marks() const override { return &sparseMarks(); }
  const ShardingInterface* sharding() const override { return &layoutsOfValues(); }
};

}  // namespace
}  // namespace dtensor

std::unique_ptr<Dialect> createDTensorDialect() { return std::make_unique<dtensor::DTensorDialect>(); }

}  // namespace irpad
