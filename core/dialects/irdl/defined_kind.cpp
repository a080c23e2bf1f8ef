#include "dialects/irdl/defined_kind.h"

#include "dialects/irdl/vocabulary.h"
#include "formats/mlir/parser.h"
#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad::irdl {

struct DefinedKind::Instance : Storage {
  std::span<const Attribute> parameters;
};

DefinedKind::DefinedKind(const Operation& source, Matcher& matcher)
    : KindDescriptor{
          .family = source.name() == kTypeOp ? Family::Type : Family::Attribute,
          .aliasName = [](const Storage&) { return std::string_view(); },
          .write = writeInstance,
          .describe = describeInstance,
          .typeSuffix = [](const Storage&) { return TypeSuffix::Never; },
          .bytes = [](const Storage& instance) -> uint32_t {
            return sizeof(Instance) + parametersOf(Handle(&instance)).size_bytes();
          },
          .forEachChild =
              [](const Storage& instance, FunctionRef<void(const Storage&)> visit) {
                parameters::forEachChild(parametersOf(Handle(&instance)), visit);
              },
          .mapChildren = mapInstance,
      },
      source_(source),
      list_(findList(source, kParameters)),
      matcher_(matcher),
      spelling_(spellDefinition(source)) {
  name = std::string_view(spelling_).substr(1);
}

const DefinedKind* DefinedKind::of(Handle handle) {
  return handle.descriptor().write == writeInstance ? &of(*handle.storage()) : nullptr;
}

std::span<const Attribute> DefinedKind::parametersOf(Handle instance) {
  return static_cast<const Instance*>(instance.storage())->parameters;
}

/// (`<` (attribute `,`)* `>`)?
Handle DefinedKind::read(Parser& parser) const {
  const uint32_t begin = parser.gap().begin - mnemonic().size();
  std::vector<Attribute> parameters;
  std::vector<SourceRange> places;
  const auto parseParameter = [&] {
    const uint32_t start = parser.position();
    parameters.push_back(parser.parseAttribute());
    places.push_back(parser.rangeFrom(start));
    return static_cast<bool>(parameters.back());
  };
  if (parser.at(TokenKind::Less) && !parser.parseList(Delimiter::Angle, parseParameter)) return {};
  const auto reportAt = [&](Code code, std::optional<size_t> index) {
    return parser.error(code, index ? places[*index] : parser.rangeFrom(begin)) << inQuotes(spelling_) << ' ';
  };
  return verify(parameters, places, reportAt) ? unique(parser.context(), parameters) : Handle();
}

bool DefinedKind::verify(std::span<const Attribute> parameters, std::span<const SourceRange> places,
                         ReportAt reportAt) const {
  if (!parameters_) return true;
  if (parameters.size() != parameters_->size()) {
    const Report report = reportAt("parameter-count"_code, std::nullopt)
                          << "needs " << counted(parameters_->size(), "parameter") << ", but has " << parameters.size();
    noteOrigin(report, list_ ? sourceOf(*list_).range : nameRangeOf(source_), "defined here");
    return false;
  }
  matcher_.beginCheck();
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].isPoisoned()) continue;
    const Parameter& part = (*parameters_)[i];
    const auto mismatch = matcher_.match(*part.constraint, parameters[i], places.empty() ? SourceRange{} : places[i]);
    if (!mismatch) continue;
    mismatch->explain(reportAt(mismatch->code("parameter-constraint"_code), i)
                      << "needs its parameter " << inQuotes(part.name));
    return false;
  }
  return true;
}

Handle DefinedKind::unique(Context& context, std::span<const Attribute> key) const {
  uint64_t hash = 0;
  parameters::mixInto(hash, key);
  const auto matches = [&](const Storage& other) { return parameters::equal(key, parametersOf(Handle(&other))); };
  const auto construct = [&]() -> Storage* {
    auto* instance = context.arena().make<Instance>();
    instance->parameters = parameters::own(context, key);
    return instance;
  };
  return Handle(context.unique(*this, hash, matches, construct));
}

void DefinedKind::writeInstance(const Storage& instance, Printer& printer) {
  printer << of(instance).mnemonic();
  const std::span<const Attribute> parameters = parametersOf(Handle(&instance));
  if (parameters.empty()) return;
  printer << '<';
  printer.printList(parameters);
  printer << '>';
}

void DefinedKind::describeInstance(const Storage& instance, Describer& describer) {
  const auto& parts = of(instance).parameters_;
  const std::span<const Attribute> parameters = parametersOf(Handle(&instance));
  for (size_t i = 0; i < parameters.size(); ++i) {
    describer.part(parts ? (*parts)[i].name : "parameter", asSubject(parameters[i]));
  }
}

const Storage* DefinedKind::mapInstance(const Storage& instance, Context& context,
                                        FunctionRef<const Storage*(const Storage&)> replacement) {
  std::span<const Attribute> key = parametersOf(Handle(&instance));
  Arena scratch;
  const bool isValid = parameters::mapChildren(key, context, scratch, replacement) &&
                       (&context != &instance.context() ||
                        of(instance).verify(key, {}, [](Code, std::optional<size_t>) { return Report(); }));
  return isValid ? of(instance).unique(context, key).storage() : nullptr;
}

}  // namespace irpad::irdl
