#pragma once

#include "dialects/hlo/value_parser.h"
#include "ops/op_definition.h"
#include "source/parsed_op.h"

namespace irpad::hlo {

/// Reads the attributes of instructions, computations and modules.
class AttributeReader {
 public:
  /// What the values that name other things need of the reader. Each reports what it cannot find.
  class Scope {
   public:
    /// Reads a name, or a computation that is written in its place. Null after a report.
    virtual SymbolRefAttr parseComputation() = 0;
    virtual bool parseInstructionName() = 0;

   protected:
    ~Scope() = default;
  };

  AttributeReader(Context& context, Scanner& in, Scope& scope, bool isStrict, SourceIndex* index)
      : context_(context), in_(in), scope_(scope), isStrict_(isStrict), index_(index) {}

  /// attributes ::= (`,` word `=` value)*
  /// Adds them to `op`. False if the reader has lost its way.
  bool parse(ParsedOp& op);
  /// The name of an op that has all of `name` but counts as not verified.
  const OperationName& unverified(const OperationName& name);

 private:
  Attribute parseValue(std::string_view key, uint32_t begin);
  Attribute parseNames(Form form);
  /// For a key that the definition of `op` lacks. False if that is an error.
  bool checkStrangeKey(ParsedOp& op, SourceRange key, std::span<const NamedAttribute> all);

  Context& context_;
  Scanner& in_;
  Scope& scope_;
  bool isStrict_;
  SourceIndex* index_;
  struct KnownKey {
    StringAttr name;
    Key key;
  };
  HashMap<std::string_view, KnownKey> keys_;
  /// By the text of the whole entry.
  HashMap<std::string_view, Attribute> values_;
  HashMap<const OperationName*, const OperationName*> unverified_;
};

}  // namespace irpad::hlo
