#include "dialects/tf_device/replicate.h"

#include "dialects/tf/implied_results.h"
#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"
#include "ir/dense_array.h"
#include "ops/builtin_constraints.h"
#include "ops/interfaces/execution.h"
#include "ops/verifier.h"

namespace irpad::tf_device {
namespace {

constexpr std::string_view kCount = "n";
constexpr std::string_view kDevices = "devices";
constexpr std::string_view kSizes = OpDefinition::kOperandSegmentSizes;

size_t replicaCount(const Operation& op) { return op.attribute<IntegerAttr>(kCount).toInt64(); }

struct Input {
  std::vector<ValueUse> uses;
  bool isPacked = false;
  SourceRange range;
  RegionArgument argument;
};

/// (`[` values `]` | value) `as` `%name` `:` type
bool parseInput(OpParser& parser, Input& input) {
  const uint32_t begin = parser.position();
  input.isPacked = !parser.at(TokenKind::LBracket);
  if (input.isPacked) {
    const auto use = parser.parseValueUse();
    if (!use) return false;
    input.uses.push_back(*use);
  } else if (!parser.parseValueUses(input.uses, Delimiter::Bracket)) {
    return false;
  }
  input.range = parser.rangeFrom(begin);
  const auto argument =
      parser.parseKeyword("as") ? parser.parseArgument(OpParser::ArgumentSyntax::NameAndType) : std::nullopt;
  if (argument) input.argument = *argument;
  return argument.has_value();
}

/// The `n` that has been read. Nothing, after an error, if it is no number of replicas.
std::optional<int64_t> countFrom(OpParser& parser, const ParsedOp& state) {
  const Attribute count = state.attribute(kCount);
  const int64_t value = count.isa<IntegerAttr>() ? count.cast<IntegerAttr>().toInt64() : 0;
  if (value >= 2 && value <= INT32_MAX) return value;
  if (count.isPoisoned()) return std::nullopt;
  return parser.error("tf-replica-count"_code, state.source.name)
         << "this op needs its number of replicas, 2 or more, as in '{n = 2 : i32}'";
}

/// (`(` input,* `)`)? dictionary region. There is a result for each returned value and each replica.
bool readReplicate(OpParser& parser, ParsedOp& state) {
  std::vector<Input> inputs;
  if (parser.at(TokenKind::LParen) &&
      !parser.parseList(Delimiter::Paren, [&] { return parseInput(parser, inputs.emplace_back()); }))
    return false;
  const auto count = parser.parseOptionalAttributes(state) ? countFrom(parser, state) : std::nullopt;
  if (!count) return false;

  std::array<int64_t, 2> sizes{};
  std::vector<RegionArgument> arguments;
  for (const bool packed : {false, true}) {
    for (const Input& input : inputs) {
      if (input.isPacked != packed) continue;
      if (!packed && std::cmp_not_equal(input.uses.size(), *count)) {
        return parser.error("tf-replica-count"_code, input.range)
               << "this input has " << counted(input.uses.size(), "value") << ", but there are " << *count
               << " replicas";
      }
      parser.addOperands(state, input.uses, input.argument.type);
      arguments.push_back(input.argument);
      sizes[packed ? 1 : 0] += static_cast<int64_t>(input.uses.size());
    }
  }
  if (!state.attribute(kSizes))
    state.setAttribute(parser.context(), kSizes, DenseArrayAttr::ofIntegers(parser.context(), 32, sizes));

  Region* body = parser.parseRegion(state, arguments);
  if (!body) return false;
  parser.ensureTerminator(*body, kReturn, state.location);
  const auto returned = body->back()->back()->operands();
  if (!tf::mayImplyResults(parser, state, static_cast<uint64_t>(*count) * returned.size())) return false;
  for (const OpOperand& operand : returned) state.resultTypes.insert(state.resultTypes.end(), *count, operand.type());
  return true;
}

/// The block argument that an operand feeds.
const BlockArgument& argumentFor(const Operation& op, const OpOperand& operand) {
  const size_t replicated = operandGroup(op, 0).size();
  const size_t index = operand.index();
  const size_t count = replicaCount(op);
  return op.region(0).front()->argument(index < replicated ? index / count : replicated / count + index - replicated);
}

void writeReplicate(OpPrinter& printer, const Operation& op) {
  if (!op.operands().empty()) {
    const size_t count = replicaCount(op);
    std::span<OpOperand> rest = op.operands();
    printer << '(';
    printer.printList(op.region(0).front()->arguments(), [&](const BlockArgument* argument) {
      const bool isPacked = rest.size() <= operandGroup(op, 1).size();
      const auto values = rest.first(isPacked ? 1 : count);
      printer << (isPacked ? "" : "[");
      printer.printValues(values);
      printer << (isPacked ? "" : "]") << " as " << argument << ": " << argument->type();
      rest = rest.subspan(values.size());
    });
    printer << ')';
  }
  printer.printOptionalAttributes(op.allAttributes(), {kSizes});
  printer << ' ';
  printer.printRegion(op.region(0), {.entryArguments = false});
}

/// The custom form has one type for an input and its argument, and takes the results' from the body.
bool fitsCustomForm(const Operation& op) {
  const auto returned = op.region(0).front()->back()->operands();
  const auto isAsReturned = [&](const Value& result) {
    return result.type() == returned[result.index() / replicaCount(op)].type();
  };
  const auto isAsArgument = [&](const OpOperand& input) { return input.type() == argumentFor(op, input).type(); };
  return std::all_of(op.operands().begin(), op.operands().end(), isAsArgument) &&
         std::all_of(op.results().begin(), op.results().end(), isAsReturned);
}

bool fit(Type a, Type b) {
  return a.isPoisoned() || b.isPoisoned() ||
         (haveCompatibleShapes(a, b) && elementTypeOrSelf(a) == elementTypeOrSelf(b));
}

void verifyDevices(OpVerifier& verifier, const Operation& op) {
  const auto devices = op.attribute<DictionaryAttr>(kDevices);
  if (!devices) return;
  for (const auto& [alias, list] : devices.entries()) {
    if (!constraints::arrayOf<constraints::kStringAttr>.accepts(list)) {
      verifier.error("attribute-constraint"_code, op, kDevices)
          << "needs the alias " << inQuotes(alias.value()) << " to have an array of device names, but it has " << list;
    } else if (const size_t size = list.cast<ArrayAttr>().size(); size != replicaCount(op)) {
      verifier.error("tf-replica-count"_code, op, kDevices)
          << "has " << replicaCount(op) << " replicas, but the alias " << inQuotes(alias.value()) << " has "
          << counted(size, "device");
    }
  }
}

void verifyInputs(OpVerifier& verifier, const Operation& op) {
  const size_t count = replicaCount(op);
  const size_t replicated = operandGroup(op, 0).size();
  if (replicated % count != 0) {
    verifier.error("tf-replica-count"_code, op)
        << "cannot share " << counted(replicated, "replicated input") << " evenly among " << count << " replicas";
    return;
  }
  const Block& body = *op.region(0).front();
  const size_t wanted = replicated / count + operandGroup(op, 1).size();
  if (body.arguments().size() != wanted) {
    verifier.error("tf-replica-count"_code, op, labelOf(body))
        << "gives each replica " << counted(wanted, "input") << ", but its body has "
        << counted(body.arguments().size(), "argument");
    return;
  }
  for (const OpOperand& input : op.operands()) {
    const BlockArgument& argument = argumentFor(op, input);
    if (fit(input.type(), argument.type())) continue;
    verifier.error("type-mismatch"_code, op, rangeOf(input)).note(rangeOf(argument), "the argument")
        << "has " << input.type() << " as operand #" << input.index() << ", but its body takes it as "
        << argument.type();
  }
}

void verifyResults(OpVerifier& verifier, const Operation& op) {
  const size_t count = replicaCount(op);
  const Operation& last = *op.region(0).front()->back();
  if (op.results().size() != uint64_t{count} * last.operands().size()) {
    verifier.error("tf-replica-count"_code, op).note(nameRangeOf(last), "the return")
        << "has " << counted(op.results().size(), "result") << ", but each of its " << count << " replicas returns "
        << last.operands().size();
    return;
  }
  for (const Value& result : op.results()) {
    const OpOperand& returned = last.operands()[result.index() / count];
    if (fit(result.type(), returned.type())) continue;
    verifier.error("tf-region-results"_code, op, rangeOf(result)).note(rangeOf(returned), "the returned value")
        << "has " << result.type() << " as result #" << result.index() << ", but its body returns " << returned.type();
  }
}

void verifyReplicate(OpVerifier& verifier, const Operation& op) {
  verifyDevices(verifier, op);
  verifyInputs(verifier, op);
  verifyResults(verifier, op);
}

/// Each replica is a device. Operands and results are ordered by value first, and then by replica.
void runReplicas(Activation& run) {
  const Operation& op = run.op();
  const size_t count = replicaCount(op);
  if (run.turn() > 0) {
    const Data yielded = run.takeYielded();
    const size_t each = yielded.size() / count;
    for (size_t i = 0; i < yielded.size(); ++i) run.give(yielded[i % count * each + i / count]);
    return;
  }
  if (run.isOnDevices())
    return void(run.fail(RunFault::Unsupported) << "cannot be run in one device's part of a program");
  const DeviceGrid grid{.replicas = static_cast<int64_t>(count)};
  if (!run.hasDevices(grid)) return;
  std::vector<Data> arguments(count);
  for (const OpOperand& input : operandGroup(op, 0)) arguments[input.index() % count].push_back(run[input.get()]);
  for (Data& own : arguments) {
    for (const OpOperand& packed : operandGroup(op, 1)) own.push_back(run[packed.get()]);
  }
  run.enterOnDevices(op.region(0), grid, std::move(arguments));
}

}  // namespace

OpDefinition defineReplicate() {
  using namespace constraints;
  return {
      .name = "tf_device.replicate",
      .summary =
          "Runs its body n times at once. An input in brackets has a value for each replica; a packed one is shared.",
      .traits = Trait::SingleBlock,
      .operands = {{"replicated_inputs", nullptr, Arity::Variadic}, {"packed_inputs", nullptr, Arity::Variadic}},
      .results = {{"replicated_outputs", nullptr, Arity::Variadic}},
      .attributes = {{kCount, &allOf<kI32Attr, atLeast<2>>},
                     {kDevices, &kDictionaryAttr, AttributeDefinition::Presence::Optional},
                     {kSizes, &kDenseI32ArrayAttr}},
      .regions = {{"body", Arity::One, 1, 1}},
      .terminator = kReturn,
      .read = readReplicate,
      .write = writeReplicate,
      .fitsCustomForm = fitsCustomForm,
      .verify = verifyReplicate,
      .execute = runReplicas,
  };
}

}  // namespace irpad::tf_device
