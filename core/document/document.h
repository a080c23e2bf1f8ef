#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/mlir/op_printer.h"
#include "formats/mlir/reader.h"
#include "ir/operation.h"
#include "ops/dialect.h"
#include "source/pasted/pasted_text.h"
#include "support/diagnostics.h"

namespace irpad {

// The records that leave the facade are plain data in an editor's terms: offsets and columns count UTF-16 units,
// and lines and columns start at 1.

struct TextRange {
  uint32_t from = 0;
  uint32_t to = 0;
};

struct TextEdit {
  uint32_t from = 0;
  uint32_t to = 0;
  std::string insert;
};

struct NoteRecord {
  std::string message;
  uint32_t from = 0;
  uint32_t to = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  SourceId source = SourceId::Ir;
};

struct FixRecord {
  std::string title;
  std::vector<TextEdit> edits;
  /// See `hasCertainFix`.
  bool isCertain = false;
};

struct DiagnosticRecord {
  /// "error", "warning" or "note"
  std::string severity;
  std::string code;
  std::string message;
  uint32_t from = 0;
  uint32_t to = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t endLine = 0;
  uint32_t endColumn = 0;
  std::vector<NoteRecord> notes;
  std::vector<FixRecord> fixes;
  /// It holds for the fixes too.
  SourceId source = SourceId::Ir;
};

/// A string is empty if the op does not have it.
struct OperationRecord {
  std::string kind;
  uint32_t line = 0;
  bool loose = false;
  std::string name;
  std::string requestedDevice;
  std::string assignedDevice;
};

struct DocumentSummary {
  uint32_t operations = 0;
  /// Ops that have no definition, or one that says little, or that could not be read.
  uint32_t unverified = 0;
  uint32_t errors = 0;
  uint32_t warnings = 0;
  /// False if part of the text could not be read, so that printing would lose it.
  bool isFullyRead = true;
  /// True if the text gives some op a location, which printing without locations would lose.
  bool hasLocations = false;
  /// What the dialects in use leave unchecked, a sentence each.
  std::vector<std::string> caveats;
  /// The name of the syntax that was read.
  std::string syntax;
};

/// `diagnostics`, whose ranges are in `text`, as records. Notes in any other source are left out.
std::vector<DiagnosticRecord> toRecords(const Diagnostics& diagnostics, const SourceText& text);

struct DocumentOptions {
  /// See `ReadOptions`.
  bool strict = false;
  /// The name of the text's format. If it is empty, the text decides.
  std::string syntax = {};
  /// Text that defines further dialects.
  std::string irdl = {};
  /// For a section of a log. Every line and offset that the document takes or gives is then one of the log.
  TextOrigin origin = {};
};

/// Why no pass runs on a document that is not `isSelfContained`.
inline constexpr std::string_view kNotSelfContained =
    "no pass can run on an op that was printed without the IR around it";

/// One text, read and verified. It never changes: an edit makes a new document.
class Document {
 public:
  /// `text` is UTF-8. Whatever it holds, the result is a document.
  explicit Document(std::string text, DocumentOptions options = {});

  /// Those of the text, then those of its IRDL.
  std::vector<DiagnosticRecord> diagnostics() const;
  /// A document with errors prints in the generic form, which assumes nothing about its ops.
  std::string print(PrintOptions options) const;
  /// In text order, the module first.
  std::vector<OperationRecord> operations() const;
  DocumentSummary summary() const;
  /// A new document, with a context of its own, in which the passes have run. Its ranges are still those of the text.
  /// No pass runs on a document that has errors.
  std::unique_ptr<Document> run(const std::string& pipeline) const;

  // For the queries beside this file.

  const DocumentOptions& options() const { return original_->options; }
  const Syntax& syntax() const;
  Context& context() { return context_; }
  /// `options().irdl`, as a document of its own. Null if that is empty.
  Document* irdl() const { return original_->irdl.get(); }
  /// Itself or that one, by the name of its text. Null for a source that it lacks.
  Document* find(SourceId id) { return id == SourceId::Ir ? this : id == SourceId::Irdl ? irdl() : nullptr; }
  const SourceText& source() const { return original_->pasted.source; }
  /// False for an op that a compiler has printed alone, if it needs something that is not shown. Like a document with
  /// errors, it is not fit for passes.
  bool isSelfContained() const { return isSelfContained_; }
  Operation& module() const { return *module_; }
  /// In text order.
  const Diagnostics& rawDiagnostics() const { return diagnostics_; }
  /// In the order of `operations()`, which is how records refer to an op.
  std::span<Operation* const> ops() const;
  uint32_t indexOf(const Operation& op) const;
  /// The innermost op that is written around a byte offset, else the module. Indentation counts as part of what
  /// follows.
  Operation& opAt(uint32_t offset) const;
  /// Built on first use, by reading the text again. Its handles are those of `module()`, but for those with an identity
  /// of their own: distinct attributes and resources.
  const SourceIndex& index();
  TextRange toText(SourceRange range) const { return {source().toUtf16(range.begin), source().endToUtf16(range)}; }

  /// What a query has worked out and wants to keep, such as the graph's outline. Made as `T(document)` on first use.
  template <typename T>
  T& cached() {
    static constexpr char kKey = 0;
    for (const auto& [key, value] : cache_) {
      if (key == &kKey) return *static_cast<T*>(value.get());
    }
    const auto value = std::make_shared<T>(*this);
    cache_.emplace_back(&kKey, value);
    return *value;
  }

 private:
  /// What a document shares with those that passes make from it. Their IR borrows from this text and this context.
  struct Original {
    Original(std::string text, DocumentOptions chosen);
    DialectRegistry gatherDialects();

    PastedText pasted;
    DocumentOptions options;
    std::unique_ptr<Document> irdl;
    DialectRegistry registry;
    Context context;
    /// Those that are about lines which were not read. Their ranges are in `pasted.withAllLines()`.
    Diagnostics aroundIr;
  };

  /// A clone in a context of its own, so that to dispose of it frees all that the passes have made.
  Document(const Document& other);
  Operation& read(Diagnostics& diagnostics, SourceIndex* index);
  void apply(const std::string& pipeline);

  std::shared_ptr<Original> original_;
  /// Null unless this is a clone.
  std::unique_ptr<Context> ownContext_;
  Context& context_;
  Diagnostics diagnostics_;
  Operation* module_;
  bool isFullyRead_;
  bool isSelfContained_ = true;
  mutable std::vector<Operation*> ops_;
  /// By `Operation::id`.
  mutable std::vector<uint32_t> opIndices_;
  std::optional<SourceIndex> index_;
  std::vector<std::pair<const void*, std::shared_ptr<void>>> cache_;
};

}  // namespace irpad
