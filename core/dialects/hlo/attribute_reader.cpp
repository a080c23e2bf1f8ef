#include "dialects/hlo/attribute_reader.h"

#include "dialects/hlo/opcodes.h"
#include "source/pasted/hlo_looks.h"

namespace irpad::hlo {

bool AttributeReader::parse(ParsedOp& op) {
  const uint32_t base = in_.position();
  std::vector<NamedAttribute> attributes;
  std::vector<AttributeSource> entries;
  HashSet<std::string_view> seen;
  const auto parseEntry = [&]() -> bool {
    if (in_.isAtEndOfLine() && surelyBeginsHlo(in_.nextLine())) return in_.expected("an attribute");
    const uint32_t begin = in_.next();
    const std::string_view key = in_.takeWord();
    if (key.empty()) return in_.expected("an attribute");
    if (!seen.insert(key).second) {
      return in_.diagnostics().error("dictionary-duplicate-key"_code, in_.rangeFrom(begin))
             << inQuotes(key) << " is given twice";
    }
    if (!in_.expect('=')) return false;
    const uint32_t valueBegin = in_.next();
    const Attribute value = parseValue(key, begin);
    // What is left of its line may be the rest of a value that was misread.
    if (!value || (value.isPoisoned() && !in_.isAtEndOfLine() && in_.peek() != ',')) return false;
    if (index_) index_->uses.push_back({in_.rangeFrom(valueBegin), value});
    attributes.push_back({keys_[key].name, value});
    entries.push_back(
        {attributes.back().name, in_.rangeFrom(begin).shifted(-base), in_.rangeFrom(valueBegin).shifted(-base)});
    return true;
  };
  bool isSound = true;
  while (isSound && in_.consume(',')) isSound = parseEntry();

  const OpDefinition* definition = op.name->definition;
  for (const AttributeSource& entry : entries) {
    const std::string_view key = entry.name.value();
    if (!isSound || !definition || definition->findAttribute(key)) continue;
    isSound = checkStrangeKey(op, SourceRange{0, static_cast<uint32_t>(key.size())}.shifted(base + entry.entry.begin),
                              attributes);
  }
  op.attributes = DictionaryAttr::get(context_, attributes);
  op.source.attributes = {in_.rangeFrom(base), SourceMap::of(context_).share(entries)};
  return isSound;
}

Attribute AttributeReader::parseValue(std::string_view key, uint32_t begin) {
  const auto [known, isNew] = keys_.try_emplace(key);
  if (isNew) known->second = {StringAttr::get(context_, key), findKey(key)};
  Key form = known->second.key;
  if (form.form >= Form::Computation) return parseNames(form.form);
  const std::optional<SourceRange> range = in_.parseValue();
  if (!range) return {};
  Attribute& value = values_[in_.rangeFrom(begin).of(in_.text())];
  if (value && !value.isPoisoned()) return value;
  // A permutation has a list of sizes for each slice, where a gather has one.
  if (key == "slice_sizes" && in_.at(range->begin + 1) == '{') form = {};
  return value = parseValueAs(context_, in_, *range, form);
}

Attribute AttributeReader::parseNames(Form form) {
  const uint32_t begin = in_.next();
  std::vector<NamedAttribute> callees;
  const auto parseName = [&] {
    if (form == Form::Instructions) return scope_.parseInstructionName();
    const SymbolRefAttr callee = scope_.parseComputation();
    if (callee) callees.push_back({StringAttr::get(context_, "computation"), callee});
    return static_cast<bool>(callee);
  };
  const bool isSound = form == Form::Computation ? parseName() : in_.expect('{') && in_.parseList('}', parseName);
  return isSound ? ValueAttr::get(context_, in_.rangeFrom(begin).of(in_.text()), {}, callees) : Attribute();
}

bool AttributeReader::checkStrangeKey(ParsedOp& op, SourceRange range, std::span<const NamedAttribute> all) {
  const std::string_view key = range.of(in_.text());
  const OpDefinition& definition = *op.name->definition;
  // The short form of `async-start` also has the attributes of that.
  if (op.name->text.ends_with("-start") && findInstruction("async-start")->findAttribute(key)) return true;
  NearestName nearest(key);
  for (const AttributeDefinition& declared : definition.attributes) {
    const auto isIt = [&](NamedAttribute written) { return written.name.value() == declared.name; };
    if (std::ranges::none_of(all, isIt)) nearest.consider(declared.name);
  }
  const AttributeDefinition* meant = definition.findAttribute(nearest.best());
  const bool isError =
      isStrict_ || isKeyOfSomeInstruction(key) || (meant && meant->presence == AttributeDefinition::Presence::Required);
  if (isError || meant) {
    (in_.diagnostics().report(isError ? Severity::Error : Severity::Warning, "unknown-property"_code, range)
     << inQuotes(op.name->text) << " has no attribute " << inQuotes(key))
        .suggest(nearest.best());
  }
  op.name = &unverified(*op.name);
  return !isError;
}

const OperationName& AttributeReader::unverified(const OperationName& name) {
  if (!name.definition || name.has(Trait::Unverified)) return name;
  const OperationName*& known = unverified_[&name];
  if (!known) {
    auto* twin = context_.arena().make<OperationName>(name);
    twin->traits = twin->traits | Trait::Unverified;
    known = twin;
  }
  return *known;
}

}  // namespace irpad::hlo
