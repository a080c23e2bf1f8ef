#pragma once

// What there is to run. None of this runs anything.

#include "document/document.h"

namespace irpad {

/// True if the document has a function that can be given arguments, and whose first op can run.
bool mayRun(Document& document);

struct RunParameter {
  std::string name;
  std::string type;
  /// What it is given unless the user says otherwise. See interpreter/arguments.h.
  std::string sample;
};

struct RunSetup {
  /// The names of the functions, in text order.
  std::vector<std::string> entries;
  /// The one that was asked for, or else the usual one. Empty if there is none.
  std::string entry;
  std::vector<RunParameter> parameters;
  /// True if there is a control-flow graph to follow the run in.
  bool hasBranches = false;
};

RunSetup runSetup(Document& document, const std::string& entry);

/// The function of that name, or else the usual one. Null if there is none.
const Operation* chooseEntry(const Document& document, std::string_view entry);

}  // namespace irpad
