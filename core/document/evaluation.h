#pragma once

#include "document/document.h"
#include "interpreter/interpreter.h"

namespace irpad {

struct EvaluationRequest {
  /// Empty for the one that `findEntry` picks.
  std::string entry = {};
  /// See interpreter/arguments.h.
  std::vector<std::string> arguments = {};
  /// In place of the usual limit.
  std::optional<double> maxSteps = {};
};

/// Runs a function of the document. If the document has errors or no such function, the outcome says so and no more.
RunOutcome runDocument(Document& document, const EvaluationRequest& request, Recording* recording = nullptr);

/// An element that no double stands for.
struct OddElementRecord {
  uint32_t position = 0;
  /// An integer in decimal. Empty for an element that nothing has written.
  std::string digits;
};

struct ResultRecord {
  std::string type;
  std::vector<double> shape;
  /// In row-major order. A complex element takes two.
  std::vector<double> numbers;
  std::vector<OddElementRecord> oddElements;
  /// As `datumText` gives it, for people.
  std::string text;
};

struct EvaluationRecord {
  std::vector<ResultRecord> results;
  /// See `RunOutcome::arguments`.
  std::vector<std::optional<ResultRecord>> arguments;
  std::vector<DiagnosticRecord> diagnostics;
  double steps = 0;
  uint32_t devices = 1;
};

EvaluationRecord evaluate(Document& document, const EvaluationRequest& request);

struct ParameterRecord {
  std::string type;
  std::string sample;
};

struct EntryRecord {
  std::string name;
  std::vector<ParameterRecord> parameters;
  /// True for the one that runs if none is named.
  bool isDefault = false;
};

std::vector<EntryRecord> listEntries(Document& document);

}  // namespace irpad
