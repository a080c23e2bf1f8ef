#pragma once

#include "ir/printer.h"
#include "ir/uniqued.h"

namespace irpad::tf_executor {

/// `!tf_executor.control`: an edge that orders two nodes and carries no data.
class ControlType : public Uniqued<ControlType, Type> {
 public:
  static constexpr std::string_view kName = "tf_executor.control";
  static constexpr std::array kCategories{&kControlType};
  using Uniqued::Uniqued;

  static void write(Printer& printer) { printer << "control"; }
};

/// `!tf_executor.token`: ties together the two halves of a loop's back edge.
class TokenType : public Uniqued<TokenType, Type> {
 public:
  static constexpr std::string_view kName = "tf_executor.token";
  static constexpr std::array kCategories{&kControlType};
  using Uniqued::Uniqued;

  static void write(Printer& printer) { printer << "token"; }
};

}  // namespace irpad::tf_executor
