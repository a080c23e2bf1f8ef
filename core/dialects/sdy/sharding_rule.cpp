#include "dialects/sdy/sharding_rule.h"

#include <charconv>

#include "builtin/shaped_types.h"

namespace irpad::sdy {
namespace {

constexpr int64_t kLastLetter = 'z' - 'i';
constexpr std::array<std::string_view, 4> kSetNames{"reduction", "need_replication", "permutation",
                                                    "blocked_propagation"};

std::string factorName(int64_t factor) {
  return factor <= kLastLetter ? concat(static_cast<char>('i' + factor)) : concat("z_", factor - kLastLetter);
}

/// Takes the first factor off `word`. Nothing if it does not start with one.
std::optional<int64_t> takeFactor(std::string_view& word) {
  if (word[0] < 'i' || word[0] > 'z') return std::nullopt;
  if (!word.starts_with("z_")) return std::exchange(word, word.substr(1))[0] - 'i';
  int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data() + 2, word.data() + word.size(), number);
  if (error != std::errc() || word[2] == '0' || number > INT64_MAX - kLastLetter) return std::nullopt;
  word.remove_prefix(end - word.data());
  return kLastLetter + number;
}

/// factor+, as one word
bool readFactors(Parser& parser, std::vector<int64_t>& factors) {
  constexpr std::string_view kWhat = "factors, which are called 'i' to 'z' and then 'z_1', 'z_2' and so on";
  if (!parser.at(TokenKind::Identifier)) return parser.expected(kWhat);
  for (std::string_view word = parser.token().text; !word.empty();) {
    const std::optional<int64_t> factor = takeFactor(word);
    if (!factor) return parser.expectedHere(kWhat);
    factors.push_back(*factor);
  }
  parser.advance();
  return true;
}

/// (`{` (factor `=` size),* `}`)?, with the factors in their order
bool readFactorSizes(Parser& parser, std::vector<int64_t>& sizes) {
  return !parser.at(TokenKind::LBrace) || parser.parseList(Delimiter::Brace, [&]() -> bool {
    const std::string name = factorName(std::ssize(sizes));
    if (!parser.consumeKeyword(name)) return parser.expectedHere(concat(inQuotes(name), ", the next factor in order"));
    const auto size = parser.parseToken(TokenKind::Equal) ? parser.parseInteger() : std::nullopt;
    if (size) sizes.push_back(*size);
    return size.has_value();
  });
}

/// (name `=` (`{` factor,* `}`)?)?
bool readFactorSet(Parser& parser, std::string_view name, std::vector<int64_t>& factors) {
  if (!parser.consumeKeyword(name)) return true;
  const auto readOne = [&] {
    // Shardy passes over all but the first factor of a word.
    const size_t count = factors.size() + 1;
    const bool isRead = readFactors(parser, factors);
    factors.resize(count);
    return isRead;
  };
  return parser.parseToken(TokenKind::Equal) &&
         (!parser.at(TokenKind::LBrace) || parser.parseList(Delimiter::Brace, readOne));
}

class RuleVerifier {
 public:
  /// With no `verifier`, it reports nothing.
  RuleVerifier(OpVerifier* verifier, const Operation& op, RuleAttr rule)
      : verifier_(verifier), op_(op), rule_(rule), lastUser_(rule.factorSizes().size(), kUnused) {}

  bool verify() {
    if (!verifyTensors(rule_.operands(), typesOf(op_.operands()), "operand") ||
        !verifyTensors(rule_.results(), typesOf(op_.results()), "result")) {
      return false;
    }
    const auto unused = std::find(lastUser_.begin(), lastUser_.end(), kUnused);
    if (unused == lastUser_.end()) return verifySets();
    return fault() << "gives a size to " << quoted(unused - lastUser_.begin()) << ", which no dimension has";
  }

 private:
  static constexpr size_t kUnused = 0;

  static std::string quoted(int64_t factor) { return concat('\'', factorName(factor), '\''); }
  Report fault() {
    return verifier_ ? verifier_->error("sharding-rule"_code, op_, kRuleKey) << "has a sharding rule that " : Report();
  }

  bool verifyTensors(TensorsFactors tensors, std::span<const Type> types, std::string_view noun) {
    if (tensors.size() != types.size()) {
      return fault() << "is for " << counted(std::ssize(tensors), noun) << ", but the op has " << types.size();
    }
    for (size_t index = 0; index < types.size(); ++index) {
      if (!verifyTensor(tensors[index].items(), types[index], concat(noun, " #", index))) return false;
    }
    return true;
  }

  bool verifyTensor(std::span<const FactorsAttr> dimensions, Type type, std::string_view name) {
    ++tensorCount_;
    const auto shaped = type.dyn_cast_or_null<ShapedType>();
    // An op that is read loosely has a stand-in where its text does not make a type evident.
    const bool isKnown = type && !type.isPoisoned() && (!sourceOf(op_).isLoose || type.isa<RankedTensorType>());
    if (isKnown && !(shaped && shaped.hasStaticShape())) {
      return fault() << "needs the sizes of " << name << ", but that is " << type;
    }
    if (isKnown && shaped.shape().size() != dimensions.size()) {
      return fault() << "gives " << name << ' ' << counted(std::ssize(dimensions), "dimension") << ", but that is "
                     << type;
    }
    for (const FactorsAttr dimension : dimensions) {
      if (dimension.factors().empty()) return fault() << "gives a dimension of " << name << " no factor";
      for (const int64_t factor : dimension.factors()) {
        if (!verifyHasSize(factor)) return false;
        if (std::exchange(lastUser_[factor], tensorCount_) == tensorCount_) {
          return fault() << "uses " << quoted(factor) << " twice in " << name;
        }
        if (rule_.factorSizes()[factor] == 1 && dimension.factors().size() > 1) {
          return fault() << "joins " << quoted(factor) << " with other factors, although its size is 1";
        }
      }
    }
    return true;
  }

  bool verifyHasSize(int64_t factor) {
    return factor < std::ssize(lastUser_) || fault() << "gives " << quoted(factor) << " no size";
  }

  bool verifySets() {
    std::vector<std::string_view> setOf(lastUser_.size());
    for (size_t index = 0; index < kSetNames.size(); ++index) {
      const auto set = static_cast<RuleAttr::Set>(index);
      int64_t before = -1;
      for (const int64_t factor : rule_.factorsIn(set)) {
        if (!verifyHasSize(factor)) return false;
        if (factor <= std::exchange(before, factor)) {
          return fault() << "must list the factors of " << inQuotes(kSetNames[index]) << " in order, and each once";
        }
        if (set != RuleAttr::Set::BlockedPropagation && !setOf[factor].empty()) {
          return fault() << "has " << quoted(factor) << " in both " << inQuotes(setOf[factor]) << " and "
                         << inQuotes(kSetNames[index]);
        }
        if (set == RuleAttr::Set::Reduction && lastUser_[factor] > rule_.operands().size()) {
          return fault() << "reduces " << quoted(factor) << ", so no result can have it";
        }
        setOf[factor] = kSetNames[index];
      }
    }
    return true;
  }

  OpVerifier* verifier_;
  const Operation& op_;
  RuleAttr rule_;
  /// By factor: the last tensor that has it, counting from 1.
  std::vector<size_t> lastUser_;
  size_t tensorCount_ = 0;
};

}  // namespace

/// factor*. That a dimension has none is for the op's verifier to say.
FactorsAttr FactorsAttr::readStripped(Parser& parser) {
  std::vector<int64_t> factors;
  if (parser.at(TokenKind::Identifier) && !readFactors(parser, factors)) return {};
  return get(parser.context(), factors);
}

void FactorsAttr::writeStripped(Printer& printer) const {
  for (const int64_t factor : factors()) printer << factorName(factor);
}

void FactorsAttr::write(Printer& printer) const { writeStripped(printer << "dim_mapping "); }

Numbers RuleAttr::factorsIn(Set set) const {
  return std::array{parameter<3>(), parameter<4>(), parameter<5>(), parameter<6>()}[static_cast<size_t>(set)];
}

bool RuleAttr::isIn(Set set, int64_t factor) const {
  const Numbers factors = factorsIn(set);
  return std::binary_search(factors.begin(), factors.end(), factor);
}

/// `<` `(` tensor,+ `)` `->` `(` tensor,+ `)` sizes set* (`,` `custom`)? `>`
RuleAttr RuleAttr::readStripped(Parser& parser) {
  const uint32_t opener = parser.position();
  std::vector<TensorFactorsAttr> operands;
  std::vector<TensorFactorsAttr> results;
  std::vector<int64_t> sizes;
  if (!parser.parseToken(TokenKind::Less) || !readSomeItems(parser, TokenKind::LParen, operands, TokenKind::RParen) ||
      !parser.parseToken(TokenKind::Arrow) || !readSomeItems(parser, TokenKind::LParen, results, TokenKind::RParen) ||
      !readFactorSizes(parser, sizes)) {
    return {};
  }
  std::array<std::vector<int64_t>, kSetNames.size()> sets;
  for (size_t index = 0; index < sets.size(); ++index) {
    if (!readFactorSet(parser, kSetNames[index], sets[index])) return {};
  }
  const bool isCustom = parser.consume(TokenKind::Comma);
  if ((isCustom && !parser.parseKeyword("custom")) || !parser.parseClosing(TokenKind::Greater, opener)) return {};
  return get(parser.context(), operands, results, sizes, sets[0], sets[1], sets[2], sets[3], isCustom);
}

void RuleAttr::write(Printer& printer) const {
  writeItems(printer, "op_sharding_rule<(", operands(), ")");
  writeItems(printer, "->(", results(), ")");
  if (!factorSizes().empty()) {
    int64_t factor = 0;
    printer << " {";
    printer.printList(factorSizes(), [&](int64_t size) { printer << factorName(factor++) << '=' << size; });
    printer << '}';
  }
  for (size_t index = 0; index < kSetNames.size(); ++index) {
    const Numbers factors = factorsIn(static_cast<Set>(index));
    if (factors.empty()) continue;
    printer << ' ' << kSetNames[index] << "={";
    printer.printList(factors, [&](int64_t factor) { printer << factorName(factor); });
    printer << '}';
  }
  printer << (isCustom() ? ", custom>" : ">");
}

bool stateShardingRule(const Operation& op, DimensionRule& rule) {
  using Set = RuleAttr::Set;
  const auto written = op.attribute<RuleAttr>(kRuleKey);
  const std::vector<Type> operands = written ? typesOf(op.operands()) : std::vector<Type>();
  const std::vector<Type> results = written ? typesOf(op.results()) : std::vector<Type>();
  const auto isTensor = [](Type type) { return type.isa<RankedTensorType>(); };
  if (!written || !std::all_of(operands.begin(), operands.end(), isTensor) ||
      !std::all_of(results.begin(), results.end(), isTensor) || !RuleVerifier(nullptr, op, written).verify()) {
    return false;
  }
  for (const Type type : operands) rule.addOperand(type.cast<RankedTensorType>().shape());
  for (const Type type : results) rule.addResult(type.cast<RankedTensorType>().shape());
  const auto newFactor = [&](int64_t factor) {
    const FactorRole role = written.isIn(Set::Reduction, factor)         ? FactorRole::Reduced
                            : written.isIn(Set::NeedReplication, factor) ? FactorRole::Whole
                            : written.isIn(Set::Permutation, factor)     ? FactorRole::Shifted
                                                                         : FactorRole::Parallel;
    return rule.newFactor(role, std::max<int64_t>(written.factorSizes()[factor], 1));
  };
  for (int64_t factor = 0; factor < std::ssize(written.factorSizes()); ++factor) newFactor(factor);
  for (size_t tensor = 0; tensor < operands.size() + results.size(); ++tensor) {
    const bool isOperand = tensor < operands.size();
    const auto dimensions =
        (isOperand ? written.operands()[tensor] : written.results()[tensor - operands.size()]).items();
    for (int64_t dimension = 0; dimension < std::ssize(dimensions); ++dimension) {
      std::vector<Factor> factors;
      // A factor that blocks propagation is, to that, another in each tensor.
      for (const int64_t factor : dimensions[dimension].factors()) {
        factors.push_back(written.isIn(Set::BlockedPropagation, factor) ? newFactor(factor)
                                                                        : static_cast<Factor>(factor));
        if (isOperand) rule.follow(factors.back(), tensor, dimension);
      }
      if (!isOperand) rule.giveProduct(factors, kDynamic, tensor - operands.size());
    }
  }
  return true;
}

void verifyShardingRule(OpVerifier& verifier, const Operation& op) {
  if (const auto rule = op.attribute<RuleAttr>(kRuleKey)) {
    RuleVerifier(&verifier, op, rule).verify();
    return;
  }
  verifier.error("attribute-constraint"_code, op, kRuleKey)
      << "needs a '#sdy.op_sharding_rule' here, but has " << op.attribute(kRuleKey);
}

}  // namespace irpad::sdy
