#pragma once

#include "lessons/rule_scanner.h"
#include "lessons/rules.h"

namespace irpad {

/// Reads and judges what follows the word `run`. `solution` is the text of an answer that is known to be right.
RuleOutcome judgeBehaviour(RuleScanner& scanner, Document& document, const std::string& solution);

}  // namespace irpad
