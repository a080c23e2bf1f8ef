#pragma once

// The patterns with which a lesson's rule picks out ops and values. docs/lesson-format.md is their manual.

#include <functional>

#include "document/document.h"
#include "lessons/rule_scanner.h"

namespace irpad {

/// What a pattern is tried on: an op, an argument, or one result together with the op that computes it.
struct Specimen {
  const Operation* op = nullptr;
  const Value* value = nullptr;

  /// An op stands for all its results.
  std::span<const Value> values() const { return value ? std::span(value, 1) : op->results(); }
  /// Of the op, or of a function's argument. Null if absent.
  Attribute attribute(std::string_view key) const;
};

/// It must not outlive its document, nor be called if its reading failed.
using OpPattern = std::function<bool(Specimen)>;

OpPattern readOpPattern(RuleScanner& scanner, Document& document);

/// The ops and the arguments that match, apart from the outermost module.
std::vector<Specimen> findMatches(const Document& document, const OpPattern& pattern);

}  // namespace irpad
