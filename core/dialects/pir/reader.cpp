#include "dialects/pir/kind_parser.h"
#include "dialects/pir/lines.h"
#include "dialects/pir/ops.h"
#include "dialects/pir/statements.h"
#include "dialects/pir/text.h"
#include "dialects/pir/value_table.h"
#include "ir/core_types.h"
#include "source/parsed_op.h"
#include "support/limits.h"

namespace irpad::pir {
namespace {

/// A keyword argument is named after a variable, such as `linear_0.w_0@GRAD`.
bool isValueNameByte(char c) {
  return c > ' ' && c < 0x7F && std::string_view(",(){}:=\"").find(c) == std::string_view::npos;
}

struct WrittenType {
  Type type;
  SourceRange range;
};

/// An op whose text is being read.
struct PendingOp {
  ParsedOp state;
  /// Empty for a null value.
  std::vector<SourceRange> resultNames;
};

class ProgramReader {
 public:
  ProgramReader(Context& context, std::string_view text, Diagnostics& diagnostics, SourceIndex* index)
      : context_(context),
        text_(text),
        diagnostics_(diagnostics),
        in_(context, text, diagnostics, index),
        statements_(in_),
        values_(context, text, diagnostics),
        names_(context) {}

  /// text ::= (`{` keywords? op* `}` | keywords? op+ | anything else)*
  Operation& read() {
    if (text_.size() > kMaxTextBytes) {
      diagnostics_.error("limit-text-size"_code, {})
          << "the text is larger than the limit of " << (kMaxTextBytes >> 20) << " MB";
    } else {
      while (readAtTop()) {
      }
      finishProgram(std::nullopt);
    }
    if (module_.regions.empty()) {
      reportNoProgram();
      module_.regions.push_back(&createRegion(0));
    } else {
      noteMessages();
    }
    module_.name = &names_.get(kModuleName);
    return module_.create(context_);
  }

 private:
  using Statement = Statements::Kind;

  Region& createRegion(uint32_t begin) {
    Region& region = Region::create(context_);
    region.append(Block::create(context_));
    SourceMap::of(context_).record(region, {begin, begin});
    return region;
  }

  bool isInBraces() const { return program_ && text_[rangeOf(*program_).begin] == '{'; }

  bool readAtTop() {
    const Statement statement = statements_.next(isInBraces() && !program_->front()->empty());
    const uint32_t here = in_.position();
    if (statement == Statement::End) return false;
    if (statement == Statement::Close) {
      // An excerpt may start inside a region, and then closes braces that it never opened.
      in_.seek(here + 1);
      if (isInBraces() && !statements_.consume("else {")) finishProgram(here + 1);
      return true;
    }
    if (statement == Statement::Open || !program_ || (statement == Statement::Op && startsAnotherProgram())) {
      finishProgram(std::nullopt);
      program_ = &createRegion(here);
    }
    Block& block = *program_->front();
    if (statement == Statement::Open) in_.seek(here + 1);
    if (statement == Statement::Arguments) readArguments(block, nullptr);
    if (statement != Statement::Op) return true;
    if (module_.regions.empty() && block.empty() && isInBraces() &&
        columnOf(here) == columnOf(rangeOf(*program_).begin) + 1) {
      module_.source.spelling |= kNarrowIndent;
    }
    readOp(block, false);
    isCutOff_ = false;
    return true;
  }

  uint32_t columnOf(uint32_t offset) const { return offset - (text_.rfind('\n', offset) + 1); }

  /// Without braces, only a fresh count from `%0` shows it. The executor starts one for each op, below a rule.
  bool startsAnotherProgram() const {
    if (isInBraces() || !statements_.hasSkippedText()) return false;
    const std::string_view line = text_.substr(in_.position(), endOfLine(text_, in_.position()) - in_.position());
    const std::string_view first = line.substr(std::min(line.find('%'), line.size()));
    if (!first.starts_with("%0)") && !first.starts_with("%0,")) return false;
    return statements_.hasSkippedRule() || (line.starts_with("(%0") && values_.isDefined("%0"));
  }

  void finishProgram(std::optional<uint32_t> closedAt) {
    values_.finishProgram();
    if (!program_) return;
    const Block& block = *program_->front();
    hasBraces_ |= closedAt.has_value();
    if (!block.empty() || !block.arguments().empty()) {
      if (isInBraces() && !closedAt) {
        diagnostics_.warning("pir-unclosed-program"_code, {rangeOf(*program_).begin, rangeOf(*program_).begin + 1})
            << "this '{' is never closed, so the program may have been cut short";
      }
      const SourceRange last = block.empty() ? rangeOf(*block.arguments().back()) : sourceOf(*block.back()).range;
      SourceMap::of(context_).record(*program_, {rangeOf(*program_).begin, closedAt.value_or(last.end)});
      module_.regions.push_back(program_);
    }
    program_ = nullptr;
  }

  void noteMessages() {
    if (statements_.firstMessage().empty()) return;
    diagnostics_.report(Severity::Note, "skipped-text"_code, statements_.firstMessage())
        << "skipped the banners and messages around the program";
  }

  void reportNoProgram() {
    if (hasBraces_ || diagnostics_.errorCount() > 0) return;
    uint32_t first = skipBlanks(text_, 0);
    while (first < text_.size() && (text_[first] == '\n' || commentMarkerAt(text_, first) > 0)) {
      first = skipBlanks(text_, std::min<uint32_t>(endOfLine(text_, first) + 1, text_.size()));
    }
    if (first == text_.size()) return;
    diagnostics_.error("syntax"_code, {first, endOfLine(text_, first)})
        << "the text is read as PIR, but no line has an op such as '(%0) = \"pd_op.data\" () {…} : …'";
  }

  /// value ::= `%` name | `<<NULL VALUE>>`
  /// The range is empty for the null value.
  std::optional<SourceRange> parseValueName() {
    if (in_.consume(kNullValue)) return SourceRange();
    if (in_.peek() != '%' || !isValueNameByte(in_.at(in_.next() + 1))) return in_.expected("a value such as '%0'");
    const uint32_t begin = in_.next();
    in_.takeWhile(isValueNameByte);
    return in_.rangeFrom(begin);
  }

  /// An argument's dictionary follows its first mention.
  bool parseArgumentAttributes(Attribute& attributes) {
    if (in_.peekOnLine() != '{') return true;
    DictionaryAttr dictionary;
    DictionarySource source;
    const bool isSound = in_.parseDictionary(dictionary, source);
    attributes = dictionary;
    return isSound;
  }

  /// keywords ::= `^kw:` (argument `,`?)*
  /// arguments ::= `^` (argument (`,` argument)*)?
  /// argument ::= value dictionary?
  /// `loop` is the op whose inputs the arguments stand for, or null.
  void readArguments(Block& block, const ParsedOp* loop) {
    const bool areKeywords = in_.consume("^kw:");
    if (!areKeywords) in_.consume("^");
    if (areKeywords && in_.peekOnLine() == '%') module_.source.spelling |= kKeywordsOnOneLine;
    while (areKeywords ? in_.peek() == '%' : in_.peekOnLine() == '%') {
      const std::optional<SourceRange> name = parseValueName();
      if (!name) return in_.seek(endOfLine(text_, in_.next()));
      BlockArgument& argument = block.addArgument(carriedType(loop, block.arguments().size()));
      SourceMap::of(context_).record(argument, *name);
      values_.define(argument);
      values_.awaitType(argument);
      if (!parseArgumentAttributes(argument.attributes)) return in_.seek(endOfLine(text_, in_.position()));
      in_.consume(",");
    }
  }

  /// The type of the value number `index` that a loop carries, as far as its inputs tell.
  Type carriedType(const ParsedOp* loop, size_t index) const {
    const bool hasInput = loop && (loop->source.spelling & kLoopForm) && index + 1 < loop->operands.size();
    return hasInput ? loop->operands[index + 1]->type() : values_.unstatedType();
  }

  /// op ::= `(` values `)` `=` name (`[id:` integer `]`)? (loop | `(` values `)` dictionary? (signature | branches))
  void readOp(Block& block, bool isInLoop) {
    PendingOp pending;
    ParsedOp& state = pending.state;
    const uint32_t begin = in_.position();
    const bool isSound = parseResults(pending) && parseName(state, isInLoop) && parseAfterName(pending);
    if (!isSound) recover(state, begin);
    state.source.range = in_.rangeFrom(begin);
    if (!isCutOff_) statements_.finishOp();

    const Type missing = isSound ? values_.unstatedType() : PoisonType::get(context_, "?");
    state.resultTypes.resize(pending.resultNames.size(), missing);
    state.name = &names_.formOf(state);
    Operation& op = state.create(context_);
    if (!isSound) op.markBroken();
    block.append(op);
    for (Value& result : op.results()) {
      SourceMap::of(context_).record(result, pending.resultNames[result.index()]);
      values_.define(result);
      if (result.type() == missing || (state.source.spelling & kLoopForm)) values_.awaitType(result);
    }
  }

  /// Gives up on the line, but not on the regions that it opens.
  void recover(ParsedOp& state, uint32_t begin) {
    if (!state.name) state.name = &names_.get("pir.unnamed");
    if (state.source.name.empty()) state.source.name = {begin, begin + 1};
    if (!state.regions.empty()) return;
    const std::string_view line = text_.substr(begin, endOfLine(text_, begin) - begin);
    const uint32_t end = begin + line.find_last_not_of(" \t\r") + 1;
    const bool opensRegion = text_[end - 1] == '{' && state.source.attributes.range.begin != end - 1;
    in_.seek(opensRegion ? end - 1 : end);
    if (opensRegion) parseBranches(state);
  }

  bool parseResults(PendingOp& pending) {
    in_.consume("(");
    while (!in_.consume(")")) {
      if (!pending.resultNames.empty() && !in_.consume(",")) return in_.expected("',' or ')'");
      const std::optional<SourceRange> name = parseValueName();
      if (!name) return false;
      pending.resultNames.push_back(*name);
    }
    return in_.expect("=");
  }

  /// name ::= `"` any bytes `"` | word
  bool parseName(ParsedOp& state, bool isInLoop) {
    const uint32_t begin = in_.next();
    const bool isQuoted = in_.peekOnLine() == '"' && in_.consume("\"");
    const std::string_view name =
        isQuoted ? in_.takeWhile([](char c) { return c != '"' && c != ' '; }) : in_.takeWord();
    if (name.empty()) return in_.expected("the name of an op");
    state.name = isInLoop && name == kYieldName ? &names_.loopYield() : &names_.get(name);
    const bool isClosed = !isQuoted || in_.expect("\"");
    state.source.name = in_.rangeFrom(begin);
    return isClosed && (!in_.consume("[id:") || (in_.parseInteger() && in_.expect("]")));
  }

  bool parseAfterName(PendingOp& pending) {
    ParsedOp& state = pending.state;
    const bool isTight = in_.next() == in_.position();
    if (!in_.expect("(")) return false;
    if (in_.consume("cond=")) {
      state.source.spelling = isTight ? kLoopForm | kTight : kLoopForm;
      return parseLoop(pending);
    }
    if (!parseOperands(state)) return false;
    if (in_.peek() == '{') {
      if (!in_.parseDictionary(state.attributes, state.source.attributes)) return false;
    } else if (!isGroup(*state.name)) {
      state.source.attributes.range = {in_.position(), in_.position()};
    }
    if (in_.consume(":")) return parseSignature(pending);
    if (!in_.consume("->")) return in_.expected("':' and the op's types");
    const uint32_t types = skipBlanks(text_, in_.position());
    if (!parseResultTypes(pending)) return false;
    state.source.signature = in_.rangeFrom(types);
    if (in_.at(in_.position()) == '{') state.source.spelling |= kTight;
    return parseBranches(state);
  }

  bool parseOperand(ParsedOp& state) {
    const uint32_t begin = in_.next();
    const std::optional<SourceRange> name = parseValueName();
    if (!name) return false;
    Value& value = name->empty() ? Value::createAbsent(SimpleType::named(context_, kNullType)) : values_.use(*name);
    state.addOperand(value, in_.rangeFrom(begin));
    // Only an excerpt mentions an argument here first, and then it has no block to belong to.
    Attribute ignored;
    return parseArgumentAttributes(ignored);
  }

  /// operands ::= (value (`,` value)*)? `)`
  bool parseOperands(ParsedOp& state) {
    for (bool isFirst = true; !in_.consume(")"); isFirst = false) {
      if (!isFirst && !in_.consume(",")) return in_.expected("',' or ')'");
      if (!parseOperand(state)) return false;
    }
    return true;
  }

  /// loop ::= `(cond=` value `, inputs=` values `)` region
  bool parseLoop(PendingOp& pending) {
    ParsedOp& state = pending.state;
    if (!parseOperand(state) || !in_.expect(",") || !in_.expect("inputs=") || !parseOperands(state)) return false;
    for (size_t i = 0; i < pending.resultNames.size(); ++i) state.resultTypes.push_back(carriedType(&state, i));
    return parseRegion(state);
  }

  /// types ::= type (`,` type)*
  bool parseTypes(std::vector<WrittenType>& types) {
    do {
      const uint32_t begin = in_.next();
      const Type type = in_.parseType();
      if (!type) return false;
      types.push_back({type, in_.rangeFrom(begin)});
    } while (in_.peekOnLine() == ',' && in_.consume(","));
    return true;
  }

  /// signature ::= `:` `(` types? `)` `->` types? region*
  bool parseSignature(PendingOp& pending) {
    ParsedOp& state = pending.state;
    state.source.isGeneric = true;
    const uint32_t begin = in_.next();
    std::vector<WrittenType> listed;
    if (!in_.expect("(") || (in_.peek() != ')' && !parseTypes(listed)) || !in_.expect(")")) return false;
    if (hasOneTypeEach(state, listed.size(), state.operands.size(), "operand", in_.rangeFrom(begin))) {
      for (size_t i = 0; i < listed.size(); ++i) {
        if (!values_.list(*state.operands[i], listed[i].type, listed[i].range)) state.source.spelling |= kOwnSignature;
      }
    }
    // With nothing behind it, the arrow is easily lost in copying.
    const bool lacksArrow = pending.resultNames.empty() && in_.peekOnLine() == '\n' && !in_.startsWith("->");
    if (!lacksArrow && (!in_.expect("->") || !parseResultTypes(pending))) return false;
    state.source.signature = in_.rangeFrom(begin);
    while (isFollowedByRegion()) {
      if (!parseRegion(state)) return false;
    }
    return true;
  }

  /// A `{` on the very next line. One that follows a blank line, or that is not indented, starts the next program.
  bool isFollowedByRegion() const {
    const uint32_t end = skipBlanks(text_, in_.position());
    if (in_.at(end) == '{') return in_.at(skipBlanks(text_, end + 1)) == '\n';
    if (end == text_.size() || text_[end] != '\n') return false;
    const uint32_t brace = skipLogPrefix(text_, end + 1);
    return in_.at(brace) == '{' && in_.at(skipBlanks(text_, brace + 1)) == '\n' && (depth_ > 0 || brace > end + 1);
  }

  bool parseResultTypes(PendingOp& pending) {
    const uint32_t begin = in_.position() - 2;
    // An op with no results ends at its arrow.
    const char first = in_.peekOnLine();
    const bool hasTypes = pending.resultNames.empty() ? isLetter(first) || in_.startsWith(kNullType) : first != '{';
    std::vector<WrittenType> types;
    if (hasTypes && !parseTypes(types)) return false;
    hasOneTypeEach(pending.state, types.size(), pending.resultNames.size(), "result", in_.rangeFrom(begin));
    for (const WrittenType& each : types) pending.state.resultTypes.push_back(each.type);
    return true;
  }

  bool hasOneTypeEach(ParsedOp& state, size_t types, size_t values, std::string_view noun, SourceRange where) {
    if (types == values) return true;
    state.source.spelling |= kOwnSignature;
    return diagnostics_.warning("pir-listed-types"_code, where)
           << inQuotes(state.name->text) << " has " << counted(values, noun) << ", but lists "
           << counted(types, "type");
  }

  /// branches ::= region (`else` region)?
  bool parseBranches(ParsedOp& state) {
    return parseRegion(state) && (!statements_.consume("else") || parseRegion(state));
  }

  /// region ::= `{` (keywords | arguments)? op* `}`
  bool parseRegion(ParsedOp& state) {
    if (!statements_.consume("{")) return in_.expected("'{'");
    const SourceRange opener{in_.position() - 1, in_.position()};
    Region& region = *state.regions.emplace_back(&createRegion(opener.begin));
    bool isClosed = false;
    if (depth_ + 1 < kMaxNesting) {
      ++depth_;
      values_.inRegion([&] { isClosed = readBody(*region.front(), state); });
      --depth_;
    } else {
      diagnostics_.error("limit-nesting"_code, opener) << "regions are nested more than " << kMaxNesting << " deep";
      in_.seek(text_.size());
      isCutOff_ = true;
    }
    SourceMap::of(context_).record(region, {rangeOf(region).begin, in_.position()});
    // The regions around it are cut off by the same fault.
    if (!isClosed && !std::exchange(isCutOff_, true)) {
      diagnostics_.error("unbalanced-brackets"_code, opener) << "this '{' is never closed";
    }
    return isClosed;
  }

  /// False if the text or the program ends first.
  bool readBody(Block& block, const ParsedOp& owner) {
    while (true) {
      switch (statements_.next(true)) {
        case Statement::Op:
          readOp(block, owner.source.spelling & kLoopForm);
          break;
        case Statement::Arguments:
          readArguments(block, &owner);
          break;
        case Statement::Close:
          in_.seek(in_.position() + 1);
          return true;
        case Statement::Open:
        case Statement::End:
          return false;
      }
      if (isCutOff_) return false;
    }
  }

  Context& context_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  KindParser in_;
  Statements statements_;
  ValueTable values_;
  OpNames names_;
  ParsedOp module_;
  /// The one that is being read. Null between two.
  Region* program_ = nullptr;
  unsigned depth_ = 0;
  bool hasBraces_ = false;
  /// True while the regions that are open are being left, because one of them has no end.
  bool isCutOff_ = false;
};

}  // namespace

Operation& readPrograms(Context& context, const SourceText& source, Diagnostics& diagnostics, SourceIndex* index) {
  return ProgramReader(context, source.text(), diagnostics, index).read();
}

}  // namespace irpad::pir
