#include "builtin/numbers.h"
#include "dialects/hlo/attribute_reader.h"
#include "dialects/hlo/computation_body.h"
#include "dialects/hlo/opcodes.h"
#include "dialects/hlo/rules.h"
#include "dialects/hlo/stack_frames.h"
#include "dialects/hlo/text.h"
#include "ir/constants.h"
#include "ops/function.h"
#include "ops/interfaces/function_ends.h"
#include "ops/symbols.h"
#include "source/pasted/hlo_looks.h"
#include "support/limits.h"

namespace irpad::hlo {
namespace {

constexpr std::string_view kHeader = "HloModule";

/// Reads one module, and stops at the first line of the next.
class ModuleReader final : private AttributeReader::Scope {
 public:
  ModuleReader(Context& context, Scanner& in, ReadOptions options, SourceIndex* index)
      : context_(context),
        in_(in),
        options_(options),
        index_(index),
        shapes_(context, in, index),
        attributes_(context, in, *this, options.strict, index),
        frames_(context),
        poison_(PoisonType::get(context, "?")) {}

  /// module ::= (`HloModule` name attributes tables)? (computation+ | instruction+)
  Operation& read() {
    const uint32_t begin = in_.next();
    const size_t errors = in_.diagnostics().errorCount();
    ParsedOp module = open(kModuleOp);
    computations_ = module.regions[0]->front();
    hasHeader_ = in_.consumeWord(kHeader);
    if (hasHeader_) {
      module.source.name = in_.rangeFrom(begin);
      if (!parseSymbolName(module, "the module's name") || !attributes_.parse(module) || !endsLine()) skipFault(begin);
    }
    frames_.read(in_);
    const uint32_t headEnd = std::max(begin, in_.position());
    while (!in_.isAtEnd() && !isNext(kHeader)) isInstructionNext() ? readExcerpt() : void(readComputation());
    if (computations_->empty() && in_.diagnostics().errorCount() == errors && (hasHeader_ || options_.strict)) {
      in_.expected("a computation");
    }

    Operation* entry = entry_ ? entry_ : computations_->back();
    if (entry) entry->setAttribute(kSymbolVisibility, {});
    module.source.range = in_.rangeFrom(begin);
    SourceMap::of(context_).record(*module.regions[0], in_.rangeFrom(headEnd));
    module.source.isPartial = isExcerpt_;
    return module.create(context_);
  }

 private:
  Report error(Code code, SourceRange range) const { return in_.diagnostics().error(code, range); }
  std::string_view nameAt(SourceRange range) const { return withoutSigil(range.of(in_.text())); }
  bool isNext(std::string_view word) const { return Scanner(in_).consumeWord(word); }

  bool isInstructionNext() const {
    Scanner ahead = in_;
    return ahead.consumeWord("ROOT") || (!ahead.takeName().empty() && ahead.peek() == '=');
  }

  bool isComputationNext() const {
    if (isInstructionNext()) return false;
    const std::string_view line = in_.nextLine();
    return surelyBeginsHlo(line) || (goesOnWithHlo(line) && line.ends_with('{'));
  }

  ParsedOp open(std::string_view name) {
    ParsedOp op;
    op.name = &context_.operationName(name);
    op.regions.push_back(&Region::create(context_));
    op.regions[0]->append(Block::create(context_));
    return op;
  }

  /// An attribute that is written outside the list of them.
  void addClause(ParsedOp& op, uint32_t opBegin, std::string_view key, Attribute value, SourceRange range) {
    const StringAttr name = StringAttr::get(context_, key);
    op.addedAttributes.push_back({name, value});
    const SourceRange relative = range.shifted(-opBegin);
    std::vector<ClauseSource> clauses(op.source.clauses.begin(), op.source.clauses.end());
    clauses.push_back({{name, relative, relative}});
    op.source.clauses = context_.arena().copy(std::span<const ClauseSource>(clauses));
  }

  bool parseSymbolName(ParsedOp& op, std::string_view what) {
    const uint32_t begin = op.source.name.empty() ? in_.next() : op.source.name.begin;
    const SourceRange name = isNext("ENTRY") ? SourceRange() : in_.takeName();
    if (name.empty()) return op.source.name.empty() ? in_.expectedAtStart(what) : in_.expected(what);
    addClause(op, begin, kSymbolName, StringAttr::get(context_, nameAt(name)), name);
    return true;
  }

  /// What follows on the same line, and begins nothing new, lacks its comma.
  bool endsLine() const {
    Scanner ahead = in_;
    const bool isAttribute =
        !ahead.takeWord().empty() && ahead.at(ahead.position()) == '=' && !beginsHloInstruction(in_.nextLine());
    if (in_.isAtEndOfLine() || in_.peek() == '}' || (!isAttribute && (isInstructionNext() || !body_))) return true;
    const Report report = in_.expected("',' or the end of the line");
    return isAttribute ? report.fix("Insert ','", {in_.position(), in_.position()}, ",") : report;
  }

  /// Goes on to the next line that begins something, or that ends a computation.
  void skipFault(uint32_t begin) {
    const std::string_view text = in_.text();
    size_t end = std::max<size_t>(text.substr(0, in_.position()).find_last_not_of(" \t\r\n") + 1, begin + 1);
    while (true) {
      end = std::min(text.find('\n', end), text.size());
      in_.seek(end);
      const bool endsBody = body_ && in_.peek() == '}' && in_.nextLine().find_first_not_of("} ") != 1;
      if (in_.isAtEnd() || endsBody || isComputationNext() || isHloTableHeading(in_.nextLine())) break;
      if (isInstructionNext() && in_.nextLine().find(" = ") != std::string_view::npos) break;
      end = in_.next();
    }
    if (end > begin + 1 && text[end - 1] == '\r') in_.seek(end - 1);
  }

  /// computation ::= `ENTRY`? name signature? `{` instruction+ `}` attributes
  Operation* readComputation() {
    const uint32_t begin = in_.next();
    if (isExcerpt_ && in_.consume('}')) return nullptr;
    ParsedOp computation = open(kComputationOp);
    const bool isEntry = in_.consumeWord("ENTRY");
    if (isEntry) computation.source.name = in_.rangeFrom(begin);
    const uint32_t nameBegin = in_.next();
    const bool isNamed = parseSymbolName(computation, "a computation");
    const SourceRange name = in_.rangeFrom(nameBegin);
    if (isEntry && entry_) {
      (error("hlo-entry"_code, computation.source.name) << "a module has only one ENTRY")
          .note(sourceOf(*entry_).name, "the first");
    }
    computation.source.name = name;

    ComputationBody body(*computation.regions[0]->front(), in_, index_);
    const bool isSound = isNamed && (in_.peek() != '(' || parseSignature(body)) && in_.expect('{');
    if (!isSound) {
      skipFault(begin);
      if (!isInstructionNext()) return nullptr;
    }
    const bool isClosed = readBody(computation, body, isSound ? in_.position() - 1 : in_.position());
    if (isClosed && !attributes_.parse(computation)) skipFault(in_.position() - 1);
    Operation& op = close(computation, body, begin);
    if (isEntry && !entry_) entry_ = &op;
    // The verifier reports a name that is taken.
    if (isNamed) defined_.try_emplace(nameAt(name), &op);
    return &op;
  }

  /// signature ::= `(` (name `:` shape),* `)` `->` shape
  bool parseSignature(ComputationBody& body) {
    const auto parseParameter = [&]() -> bool {
      const SourceRange name = in_.takeName();
      if (name.empty()) return in_.expected("the name of a parameter");
      if (index_) body.listedParameters.push_back(name);
      return in_.expect(':') && shapes_.parse();
    };
    if (!in_.consume('(') || !in_.parseList(')', parseParameter) || !(in_.consume("->") || in_.expected("'->'")))
      return false;
    const uint32_t begin = in_.next();
    body.listedResult = shapes_.parse();
    body.listedResultRange = in_.rangeFrom(begin);
    return static_cast<bool>(body.listedResult);
  }

  /// False if it is never closed.
  bool readBody(ParsedOp& computation, ComputationBody& body, uint32_t opener) {
    ComputationBody* outer = std::exchange(body_, &body);
    bool lastIsSound = true;
    while (!in_.isAtEnd() && in_.peek() != '}' && !isComputationNext()) lastIsSound = readInstruction();
    body_ = outer;
    const SourceRange here{in_.next(), std::min<uint32_t>(in_.next() + 1, in_.text().size())};
    const bool isClosed = in_.consume('}');
    if (isClosed && body.block().empty())
      error("empty-function-body"_code, here) << "a computation needs an instruction";
    // A text that is cut off in an instruction has one fault.
    if (!isClosed && (lastIsSound || !in_.isAtEnd())) {
      (error("unbalanced-brackets"_code, here) << "the computation above this is never closed")
          .note({opener, opener + 1}, "it begins here")
          .fix("Close it", {in_.position(), in_.position()}, "\n}");
    }
    SourceMap::of(context_).record(*computation.regions[0], in_.rangeFrom(opener));
    return isClosed;
  }

  Operation& close(ParsedOp& computation, ComputationBody& body, uint32_t begin) {
    computation.source.range = in_.rangeFrom(begin);
    if (!computation.attribute(kSymbolName)) {
      computation.setAttribute(context_, kSymbolName, StringAttr::get(context_, concat("computation ", ++unnamed_)));
    }
    computation.setAttribute(context_, kFunctionType, TypeAttr::get(context_, body.finish()));
    computation.setAttribute(context_, kSymbolVisibility, StringAttr::get(context_, "private"));
    Operation& op = computation.create(context_);
    computations_->append(op);
    return op;
  }

  /// Instructions that stand in no computation were cut out of one, so what they use may be missing.
  void readExcerpt() {
    const uint32_t begin = in_.next();
    const SourceRange first{begin, begin + 1};
    if (hasHeader_ || options_.strict) {
      error("syntax"_code, first) << "this instruction stands in no computation";
    } else if (!isExcerpt_) {
      in_.diagnostics().report(Severity::Note, "hlo-excerpt"_code, first)
          << "these instructions stand in no computation, so they are read as an excerpt";
    }
    isExcerpt_ = true;
    ParsedOp computation = open(kComputationOp);
    computation.source.spelling = kImplied;
    ComputationBody body(*computation.regions[0]->front(), in_, index_);
    body.isExcerpt = true;
    body_ = &body;
    while (isInstructionNext()) readInstruction();
    body_ = nullptr;
    close(computation, body, begin);
  }

  SymbolRefAttr parseComputation() override {
    const uint32_t begin = in_.next();
    if (in_.consume('{')) {
      if (!enterNesting()) return {};
      ParsedOp computation = open(kComputationOp);
      computation.source.spelling = kNested;
      ComputationBody body(*computation.regions[0]->front(), in_, index_);
      readBody(computation, body, begin);
      --depth_;
      Operation& op = close(computation, body, begin);
      defined_[symbolName(op).value()] = &op;
      return SymbolRefAttr::get(context_, symbolName(op).value());
    }
    const SourceRange name = in_.takeName();
    if (name.empty()) return in_.expected("the name of a computation");
    if (const auto found = defined_.find(nameAt(name)); found != defined_.end()) {
      if (index_) index_->mentions.push_back({name, sourceOf(*found->second).name});
    } else if (isExcerpt_ || options_.isPartial) {
      usesWhatIsMissing_ = true;
    } else {
      const Report report = error("undefined-symbol"_code, name)
                            << "no computation " << inQuotes(nameAt(name)) << " is defined above this";
      suggestAmong(report, defined_, name, in_);
    }
    return SymbolRefAttr::get(context_, nameAt(name));
  }

  bool parseInstructionName() override {
    const SourceRange name = in_.takeName();
    if (name.empty() || !body_) return in_.expected("the name of an instruction");
    const Value& value = body_->use(name, poison_);
    if (index_ && !value.isUndefined()) index_->mentions.push_back({name, rangeOf(value)});
    return true;
  }

  bool enterNesting() {
    // A level takes several large frames of the stack.
    constexpr unsigned kMostLevels = kMaxNesting / 8;
    if (depth_ < kMostLevels) return ++depth_ > 0;
    const SourceRange here{in_.position() - 1, in_.position()};
    in_.seek(in_.text().size());
    return error("limit-nesting"_code, here) << "instructions are nested more than " << kMostLevels << " deep";
  }

  /// instruction ::= `ROOT`? name `=` operation attributes
  bool readInstruction() {
    const uint32_t begin = in_.next();
    const size_t errors = in_.diagnostics().errorCount();
    const bool wasMissing = std::exchange(usesWhatIsMissing_, false);
    ParsedOp state;
    if (in_.consumeWord("ROOT")) addClause(state, begin, kRoot, UnitAttr::get(context_), in_.rangeFrom(begin));
    const SourceRange name = in_.takeName();
    const bool isSound = (!name.empty() || (state.addedAttributes.empty() ? in_.expectedAtStart("an instruction")
                                                                          : in_.expected("a name"))) &&
                         in_.expect('=') && parseOperation(state, begin) && attributes_.parse(state) && endsLine();
    if (!isSound) skipFault(begin);
    if (!isSound) body_->noteFault(in_.rangeFrom(begin), /*isNamed=*/!name.empty());
    if (!name.empty()) {
      if (usesWhatIsMissing_ && state.name) state.name = &attributes_.unverified(*state.name);
      body_->define(create(state, begin, isSound), name);
    }
    usesWhatIsMissing_ = wasMissing;
    return isSound || in_.diagnostics().errorCount() == errors;
  }

  Operation& create(ParsedOp& state, uint32_t begin, bool isSound) {
    if (!state.name) state.name = &context_.operationName("hlo.unnamed");
    if (state.source.name.empty()) state.source.name = {begin, begin + 1};
    state.source.range = in_.rangeFrom(begin);
    state.location = {frames_.locationOf(state.attribute("metadata")), state.source.name.begin};
    if (!state.location.attribute && state.name->text == "hlo.fusion")
      state.location.attribute = locationOfFused(state);
    const bool lacksShape = state.resultTypes.empty();
    if (lacksShape) state.resultTypes.push_back(poison_);
    Operation& op = state.create(context_);
    if (!isSound) op.markBroken();
    if (isSound && lacksShape) giveShape(op);
    return op;
  }

  /// XLA leaves a fusion without metadata if its root has none, as a copy or a bitcast of XLA's own making does.
  LocationAttr locationOfFused(const ParsedOp& fusion) const {
    constexpr unsigned kMostLookedAt = 16;
    for (const SymbolRefAttr callee : computationsOf(fusion.attribute("calls"))) {
      const auto found = defined_.find(callee.root());
      const Operation* op = found == defined_.end() ? nullptr : found->second->region(0).front()->back();
      for (unsigned count = 0; op && count < kMostLookedAt; op = op->previous(), ++count) {
        if (op->location.attribute && !op->operands().empty()) return op->location.attribute;
      }
    }
    return {};
  }

  void giveShape(Operation& op) {
    const auto isPoisoned = [](const OpOperand& use) { return use.type().isPoisoned(); };
    if (!op.definition() || op.attributes().isPoisoned() || std::ranges::any_of(op.operands(), isPoisoned)) return;
    const Type shape = inferShape(op, [&](SymbolRefAttr callee) {
      const auto found = defined_.find(callee.root());
      return found == defined_.end() ? nullptr : found->second;
    });
    if (shape) return op.result(0).setType(shape);
    error("syntax"_code, sourceOf(op).name) << "expected a shape before this, as its operands do not give one";
  }

  /// operation ::= shape? opcode `(` (integer | literal | operand,*) `)`
  bool parseOperation(ParsedOp& state, uint32_t opBegin) {
    if (in_.isAtEndOfLine() && isInstructionNext()) return in_.expected("a shape and an opcode");
    if (shapes_.isNext()) {
      const uint32_t begin = in_.next();
      const Type shape = shapes_.parse();
      if (!shape) return false;
      state.resultTypes.push_back(shape);
      state.source.signature = in_.rangeFrom(begin);
    }
    const uint32_t begin = in_.next();
    const std::string_view opcode = in_.takeWord();
    if (opcode.empty()) return in_.expected("an opcode such as 'add'");
    state.source.name = in_.rangeFrom(begin);
    const OperationName*& name = opcodes_[opcode];
    if (!name) name = &context_.operationName(concat(kPrefix, opcode));
    // The module and its computations are no instructions.
    state.name = name->has(Trait::NoTerminator) ? nullptr : name;
    if (!in_.expect('(')) return false;
    if (!state.name || !state.name->definition) reportOpcode(state.source.name, !state.name);
    if (!state.name) return false;

    const uint32_t inside = in_.next();
    if (opcode == "parameter") {
      const std::optional<int64_t> number = in_.parseInteger();
      if (!number) return false;
      const Attribute value = IntegerAttr::get(context_, IntegerType::get(context_, 64), WideInt(*number));
      addClause(state, opBegin, kParameterNumber, value, in_.rangeFrom(inside));
      return in_.expect(')');
    }
    // An opcode that is not known may take a literal, as those two do.
    if (!state.name->definition && (isDigit(in_.peek()) || in_.peek() == '{' || in_.peek() == '-')) {
      return in_.parseValue() && in_.expect(')');
    }
    if (opcode != "constant") return in_.parseList(')', [&] { return parseOperand(state); });
    if (!checkLiteral(in_, state.resultTypes.empty() ? poison_ : state.resultTypes[0])) return false;
    const SourceRange literal = in_.rangeFrom(inside);
    addClause(state, opBegin, kConstantValue, ValueAttr::get(context_, literal.of(in_.text()), {}, {}), literal);
    return in_.expect(')');
  }

  /// It may be newer than the table here, unless it is nearly a known one or is not spelled as opcodes are.
  void reportOpcode(SourceRange range, bool isReserved) {
    const std::string_view opcode = range.of(in_.text());
    std::string plain(opcode);
    for (char& c : plain) c = c == '_' ? '-' : isLetter(c) ? static_cast<char>(c | 0x20) : c;
    const auto [known, isNew] = meantOpcodes_.try_emplace(opcode);
    if (isNew) {
      NearestName nearest(opcode);
      forEachOpcode([&](std::string_view each) {
        nearest.consider(each);
        // StableHLO's `dot_general` and `broadcast_in_dim` begin with HLO's names, and `exp` and `mul` begin HLO's.
        const bool isAlike = plain == opcode ? opcode.size() == 3 && each.starts_with(opcode) : plain.starts_with(each);
        if (each == plain || (isAlike && known->second.empty())) known->second = each;
      });
      if (known->second.empty()) known->second = nearest.best();
    }
    const bool isError = options_.strict || isReserved || plain != opcode;
    if (!isError && known->second.empty()) return;
    (in_.diagnostics().report(isError ? Severity::Error : Severity::Warning, "unknown-op"_code, range)
     << "HLO has no opcode " << inQuotes(opcode))
        .suggest(known->second);
  }

  /// operand ::= shape? name | operation
  bool parseOperand(ParsedOp& state) {
    const uint32_t begin = in_.next();
    Scanner start = in_;
    const bool hasShape = in_.peek() != '%' && shapes_.isNext();
    const Type listed = hasShape ? shapes_.parse() : Type();
    if (hasShape && !listed) return false;
    const SourceRange listedRange = in_.rangeFrom(begin);
    const SourceRange name = in_.isAtEndOfLine() && isInstructionNext() ? SourceRange() : in_.takeName();
    if (name.empty()) return in_.expected("an operand");
    if (in_.at(in_.position()) == '(' && !listed.isPoisoned()) {
      in_.seek(start.position());
      return parseNestedOperand(state);
    }

    const Type unknown = body_->isExcerpt && !listed ? PlainShape::get(context_, PlainShape::kUnknown) : listed;
    Value& value = body_->use(name, body_->isExcerpt ? unknown : poison_);
    usesWhatIsMissing_ |= value.type().isa<PlainShape>() && value.isUndefined();
    state.addOperand(value, name);
    if (!listed || areCompatible(listed, value.type())) return true;
    const Report report = error("value-type-mismatch"_code, listedRange)
                          << inQuotes(name.of(in_.text())) << " is listed as " << listed << ", but is " << value.type();
    report.note(rangeOf(value), "defined here");
    if (value.type().isa<ArrayShape>()) report.fix("List the shape that it has", listedRange, value.type().str());
    return true;
  }

  bool parseNestedOperand(ParsedOp& user) {
    const uint32_t begin = in_.next();
    if (!enterNesting()) return false;
    ParsedOp state;
    state.source.spelling = kNested;
    const bool isSound = parseOperation(state, begin);
    --depth_;
    if (usesWhatIsMissing_ && state.name) state.name = &attributes_.unverified(*state.name);
    Operation& op = create(state, begin, isSound);
    body_->define(op, {});
    user.addOperand(op.result(0), {});
    return isSound;
  }

  Context& context_;
  Scanner& in_;
  ReadOptions options_;
  SourceIndex* index_;
  ShapeParser shapes_;
  AttributeReader attributes_;
  StackFrames frames_;
  Type poison_;

  Block* computations_ = nullptr;
  HashMap<std::string_view, Operation*> defined_;
  Operation* entry_ = nullptr;
  /// The one that is being read. Null between two.
  ComputationBody* body_ = nullptr;
  HashMap<std::string_view, const OperationName*> opcodes_;
  /// For each unknown opcode, the known one that it is nearly. Empty if there is none.
  HashMap<std::string_view, std::string_view> meantOpcodes_;
  unsigned depth_ = 0;
  unsigned unnamed_ = 0;
  bool hasHeader_ = false;
  bool isExcerpt_ = false;
  /// True if the instruction that is being read uses something that an excerpt leaves out.
  bool usesWhatIsMissing_ = false;
};

}  // namespace

Operation& readModules(Context& context, const SourceText& source, Diagnostics& diagnostics, ReadOptions options,
                       SourceIndex* index) {
  const bool isTooLarge = source.text().size() > kMaxTextBytes;
  if (isTooLarge) {
    diagnostics.error("limit-text-size"_code, {})
        << "the text is larger than the limit of " << (kMaxTextBytes >> 20) << " MB";
  }
  Scanner in(isTooLarge ? "" : source.text(), diagnostics);
  Operation& first = ModuleReader(context, in, options, index).read();
  if (in.isAtEnd()) return first;

  ParsedOp all;
  all.name = &context.operationName(kModuleOp);
  all.regions.push_back(&Region::create(context));
  Block& modules = Block::create(context);
  all.regions[0]->append(modules);
  modules.append(first);
  while (!in.isAtEnd()) modules.append(ModuleReader(context, in, options, index).read());
  return all.create(context);
}

}  // namespace irpad::hlo
