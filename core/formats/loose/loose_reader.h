#pragma once

#include <deque>

#include "formats/loose/loose_types.h"
#include "formats/mlir/op_frame.h"
#include "source/loose_form.h"
#include "support/hash_map.h"

namespace irpad {

/// Reads one op in a custom form that has no definition. It knows no op by name, only what all custom forms have in
/// common: they are made of MLIR's tokens, their brackets match, and their values, types, dictionaries and regions are
/// written as they are everywhere. Where the text allows two readings, it takes the one that cannot raise a false
/// error.
class OpParser::LooseReader {
 public:
  /// The op's name has just been consumed.
  LooseReader(OpParser& parser, Frame& frame);

  void read();

 private:
  /// What may follow the type of an argument.
  struct Trailer {
    DictionaryAttr attributes;
    Location location;
    /// With the space before it.
    SourceRange locationRange;
  };

  /// A `%name` in the op's own text.
  struct Mention {
    enum class Role : uint8_t {
      Operand,
      /// An operand that is not known to be one, so that it is no error if nothing defines it.
      DoubtfulOperand,
      Argument,
    };

    ValueUse use;
    // What is written behind it, in case it is an argument.
    Type type;
    /// Null for most.
    Trailer* writtenTrailer = nullptr;

    /// Where the innermost bracket around it opens, or 0.
    uint32_t bracket = 0;
    Role role = Role::Operand;
    /// The token before it.
    TokenKind behind = TokenKind::End;
    /// `%name =`, or `%name in`.
    bool isBound = false;
    /// `%name: type`, in a list that has the looks of a signature.
    bool isDeclared = false;
    /// `%name: type`, with no space before the colon.
    bool isTight = false;
    /// A new name for something, as in `%x -> %name`, `%x as %name` and `(%name, %other) = …`.
    bool isIntroduced = false;

    Trailer trailer() const {
      return writtenTrailer ? *writtenTrailer : Trailer{.location = {.offset = use.range.begin}};
    }
  };

  struct Bracket {
    TokenKind kind;
    uint32_t position;
    /// What a list of declarations follows: a symbol, or the end of something else.
    bool mayDeclare;
  };

  /// What was read last.
  enum class Item : uint8_t { Name, Token, Value, Type, Region, Location };

  // loose_boundaries.cpp
  bool atEnd();
  bool atResults(bool startsLine);
  bool atBareName() const;
  bool atRegion() const;
  bool atOutdent() const;
  bool atMisspeltOp() const;
  bool atStrayLine() const;

  // loose_reader.cpp
  void readItem();
  void readValue();
  void readType();
  void readLocation();
  void readBraces();
  void readToken();
  void closeBracket();
  void skipTo(uint32_t offset);
  void finishResults();
  bool listsOperands() const;
  void finishSignature();
  void finishForm();

  // loose_attributes.cpp
  void readWord();
  /// Of the `<…>` that is glued to the next token.
  std::optional<uint32_t> findEndOfBody() const;
  void readConstant();
  void readDialectAttribute();
  void readSymbol();
  void readDictionary();
  void demoteDictionary();
  bool readProperties();
  void addClause(std::string_view key, Attribute value, SourceRange range, bool isPlain);
  void finishAttributes();
  uint32_t findDictionaryPlace() const;

  // loose_regions.cpp
  void readRegion();
  bool isArgument(const Mention& mention) const;
  std::vector<RegionArgument> chooseArguments();
  void adoptArguments(Region& region, std::span<const size_t> candidates);
  bool mayDefineSymbol() const;
  void introduceList(uint32_t bracket);
  void finishOperands();
  void checkUnusedNames();

  const Token& token() const { return parser_.token(); }
  Token peek() const { return parser_.lexer().tokenAt(token().range.end); }
  bool isGluedToNext(char c) const { return parser_.text().substr(token().range.end).starts_with(c); }
  /// The value whose declaration may go on here with a type, attributes or a location. Else null.
  Mention* openMention() { return isInMention_ ? &mentions_.back() : nullptr; }
  Trailer& writeTrailer(Mention& mention);

  OpParser& parser_;
  Frame& frame_;
  ParsedOp& state_;
  /// Of the op's text, without its location.
  uint32_t end_;

  Item last_ = Item::Name;
  /// The first token of that item.
  Token previous_;
  std::vector<Bracket> open_;
  unsigned openBraces_ = 0;
  /// No results of another op begin before this.
  uint32_t resultsRuledOutUntil_ = 0;
  bool hasOnlyWords_ = true;
  bool subscripts_ = false;
  TrailingTypes types_;

  /// A vector would leave holes as it grows, as large again as itself.
  std::deque<Mention> mentions_;
  Arena trailers_;
  /// Those before this have been given their roles by a region.
  size_t settledMentions_ = 0;
  bool isInMention_ = false;
  /// True if a value has been bound since the last region.
  bool awaitsRegion_ = false;
  bool hasSettledOperand_ = false;
  /// The first region's, which a later one with none of its own shares.
  std::vector<RegionArgument> carriedArguments_;
  std::vector<LooseForm::Hole> holes_;
  LooseForm form_;

  /// `@name`, where a definition would have it.
  SymbolRefAttr leadingSymbol_;
  SourceRange leadingSymbolRange_;
  bool hasSignature_ = false;
  /// True if the signature has a `: type` in it.
  bool declaresParameters_ = false;
  unsigned symbolCount_ = 0;
  /// Those that are not in the op's last dictionary.
  std::vector<NamedAttribute> clauseAttributes_;
  /// Of its first constant.
  SourceRange constantRange_;
  /// Of its last type.
  SourceRange typeRange_;
  // What stands outside all brackets.
  bool hasString_ = false;
  unsigned colonCount_ = 0;
  /// The end of what precedes the last of those colons.
  uint32_t beforeColon_ = 0;
};

}  // namespace irpad
