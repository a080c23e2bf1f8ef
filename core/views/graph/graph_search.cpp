#include "views/graph/graph_search.h"

#include <algorithm>
#include <charconv>

#include "builtin/call_stack.h"
#include "ops/interfaces/node_name.h"
#include "ops/interfaces/user_names.h"
#include "ops/symbols.h"
#include "views/attributes/filters.h"
#include "views/graph/graph_model.h"

namespace irpad {
namespace {

constexpr size_t kHitTextBytes = 120;

/// Names are copied with the quotes of the text or of a message, and a phone's keyboard curls them.
std::string withoutQuotes(std::string_view word) {
  std::string bare(word);
  for (const std::string_view quote : {"\"", "'", "“", "”", "‘", "’"}) {
    for (size_t at = bare.find(quote); at != std::string::npos; at = bare.find(quote, at)) bare.erase(at, quote.size());
  }
  return bare;
}

/// place ::= file (`:` line (`:` column)?)?, where the file's name has an ending. Nothing if `word` is no place.
std::optional<FrameFinder> finderOfPlace(std::string_view word) {
  const size_t dot = word.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const size_t colon = std::min(word.find(':', dot), word.size());
  uint32_t line = 0;
  if (colon + 1 < word.size() && std::from_chars(&word[colon + 1], word.data() + word.size(), line).ec != std::errc()) {
    return std::nullopt;
  }
  return FrameFinder(word.substr(0, colon), line);
}

struct SearchTerm {
  enum class Field : uint8_t { Any, Kind, Name, Device };

  explicit SearchTerm(std::string_view written) : word(written) {
    const auto take = [&](std::string_view prefix, Field named) {
      if (field != Field::Any || !word.starts_with(prefix)) return;
      word.remove_prefix(prefix.size());
      field = named;
    };
    take("op:", Field::Kind);
    take("name:", Field::Name);
    take("device:", Field::Device);
    bare = withoutQuotes(word);
    if (field == Field::Any) place = finderOfPlace(bare);
  }

  bool looksIn(Field candidate) const { return field == Field::Any || field == candidate; }

  std::string_view word;
  std::string bare;
  Field field = Field::Any;
  std::optional<FrameFinder> place;
};

/// From the worst to the best.
enum class TermFit : uint8_t { None, Part, Whole };

TermFit fitOf(std::string_view text, std::string_view word) {
  if (text.empty() || !containsInAnyCase(text, word)) return TermFit::None;
  return text.size() == word.size() ? TermFit::Whole : TermFit::Part;
}

class GraphSearch {
 public:
  explicit GraphSearch(Document& document)
      : source_(document.source()), model_(document.cached<GraphModel>()), texts_(document.cached<HandleTexts>()) {}

  SearchPage page(const std::string& query, DeviceMode mode, uint32_t first, uint32_t count, const Scenario& scenario) {
    table_ = &deviceTable(model_.document(), scenario);
    if (std::exchange(scenario_, scenario) != scenario || query != query_ || mode != mode_) search(query, mode);
    SearchPage page{.total = static_cast<uint32_t>(found_.size()), .first = first};
    for (size_t at = first; at < found_.size() && at - first < count; ++at) page.hits.push_back(describe(found_[at]));
    return page;
  }

 private:
  void search(const std::string& query, DeviceMode mode) {
    query_ = query;
    mode_ = mode;
    deviceLabels_ = table_->labels(mode);
    terms_.clear();
    for (const std::string_view word : filterWords(query_)) terms_.emplace_back(word);
    found_.clear();
    std::vector<NodeId> inexact;
    for (NodeId id = kRootNode + 1; id < model_.graph().size() && !terms_.empty(); ++id) {
      if (rangeOfNode(id).empty()) continue;
      const TermFit fit = fitOfAll(id);
      if (fit != TermFit::None) (fit == TermFit::Whole ? found_ : inexact).push_back(id);
    }
    found_.insert(found_.end(), inexact.begin(), inexact.end());
  }

  TermFit fitOfAll(NodeId id) {
    TermFit best = TermFit::Part;
    for (SearchTerm& term : terms_) {
      const TermFit fit = fitOfFields(id, term);
      if (fit == TermFit::None && !findPlace(id, term) && !findAttribute(id, term)) return TermFit::None;
      best = std::max(best, fit);
    }
    return best;
  }

  TermFit fitOfFields(NodeId id, const SearchTerm& term) const {
    const Node& node = model_.graph()[id];
    TermFit best = TermFit::None;
    const auto consider = [&](std::string_view text) {
      best = std::max(best, fitOf(text, term.bare));
      if (term.bare.size() != term.word.size()) best = std::max(best, fitOf(text, term.word));
    };
    if (node.isOp() && term.looksIn(SearchTerm::Field::Kind)) {
      consider(node.op->name());
      consider(node.op->name().substr(node.op->name().find('.') + 1));
    }
    if (term.looksIn(SearchTerm::Field::Name)) forEachName(id, consider);
    const DeviceId device = deviceOf(id);
    if (best == TermFit::None && device != kNoDevice && term.looksIn(SearchTerm::Field::Device)) {
      // A device that is spelled out is no reason to come first.
      consider(table_->devices()[device].name);
      consider(deviceLabels_[device]);
      best = std::min(best, TermFit::Part);
    }
    return best;
  }

  FileLoc findPlace(NodeId id, SearchTerm& term) const {
    const Node& node = model_.graph()[id];
    return node.isOp() && term.place ? term.place->findIn(node.op->location.attribute) : FileLoc();
  }

  const NamedAttribute* findAttribute(NodeId id, const SearchTerm& term) {
    const Node& node = model_.graph()[id];
    if (!node.isOp() || term.field != SearchTerm::Field::Any) return nullptr;
    for (const NamedAttribute& entry : node.op->allAttributes().entries()) {
      if (matchesWord(entry, term.bare, texts_)) return &entry;
      if (term.bare.size() != term.word.size() && matchesWord(entry, term.word, texts_)) return &entry;
    }
    return nullptr;
  }

  /// The most telling first.
  void forEachName(NodeId id, FunctionRef<void(std::string_view)> visit) const {
    const Node& node = model_.graph()[id];
    const auto visitUserNames = [&](const Value& value) {
      const std::string_view path = userPathOf(value);
      if (path.empty()) return;
      visit(shortPath(path));
      visit(path);
    };
    if (!node.isOp()) {
      visitUserNames(*node.value);
      return visit(rangeOfNode(id).of(source_.text()));
    }
    for (const Value& result : node.op->results()) visitUserNames(result);
    if (const StringAttr symbol = symbolName(*node.op)) visit(concat('@', symbol.value()));
    visit(nodeName(*node.op));
    for (const Value& result : model_.graph().writtenOp(id).results()) visit(rangeOf(result).of(source_.text()));
  }

  SearchHit describe(NodeId id) {
    const Node& node = model_.graph()[id];
    SearchHit hit{.kind = node.isOp() ? abbreviated(node.op->name(), kHitTextBytes) : "argument",
                  .line = source_.line(rangeOfNode(id).begin),
                  .offset = source_.toUtf16(rangeOfNode(id).begin)};
    forEachName(id, [&](std::string_view name) {
      if (hit.name.empty()) hit.name = abbreviated(name, kHitTextBytes);
    });
    if (const DeviceId device = deviceOf(id); device != kNoDevice) {
      hit.device = deviceLabels_[device];
      hit.color = table_->devices()[device].color;
    }
    for (SearchTerm& term : terms_) {
      if (fitOfFields(id, term) != TermFit::None) continue;
      if (const FileLoc place = findPlace(id, term)) {
        hit.attribute = concat(abbreviated(place.file(), kHitTextBytes), ':', place.line());
      } else if (const NamedAttribute* entry = findAttribute(id, term)) {
        hit.attribute = abbreviated(concat(entry->name.value(), " = ", texts_.of(entry->value)), kHitTextBytes);
      }
    }
    return hit;
  }

  DeviceId deviceOf(NodeId id) const { return model_.graph().deviceOf(id, *table_, mode_); }

  SourceRange rangeOfNode(NodeId id) const {
    const Node& node = model_.graph()[id];
    if (node.kind == Node::Kind::Argument) return rangeOf(*node.value);
    return node.isOp() ? nameRangeOf(*node.op) : SourceRange();
  }

  const SourceText& source_;
  const GraphModel& model_;
  HandleTexts& texts_;
  /// That of `scenario_`, for as long as a page takes.
  const DeviceTable* table_ = nullptr;
  Scenario scenario_;
  std::string query_;
  DeviceMode mode_ = DeviceMode::Effective;
  std::vector<std::string> deviceLabels_;
  /// Their words are views into `query_`.
  std::vector<SearchTerm> terms_;
  std::vector<NodeId> found_;
};

}  // namespace

SearchPage searchGraph(Document& document, const std::string& query, DeviceMode mode, uint32_t first, uint32_t count,
                       const Scenario& scenario) {
  return document.cached<GraphSearch>().page(query, mode, first, count, scenario);
}

}  // namespace irpad
