#include "dialects/hlo/shape_parser.h"

#include "support/limits.h"

namespace irpad::hlo {

bool ShapeParser::isNext() const {
  Scanner ahead = in_;
  const std::string_view word = ahead.takeWord();
  return ahead.peek() == (word.empty() || word == "b" ? '(' : '[');
}

Type ShapeParser::parse() {
  const uint32_t begin = in_.next();
  Type shape = recallArray();
  if (!shape) shape = in_.peek() == '(' ? parseTuple() : parseArray();
  if (shape && index_) index_->uses.push_back({in_.rangeFrom(begin), shape});
  return shape;
}

Type ShapeParser::parseTuple() {
  in_.consume('(');
  if (depth_ + 1 >= kMaxNesting) {
    return in_.diagnostics().error("limit-nesting"_code, in_.rangeFrom(in_.position() - 1))
           << "tuples are nested more than " << kMaxNesting << " deep";
  }
  std::vector<Type> items;
  ++depth_;
  const bool isSound = in_.parseList(')', [&] { return static_cast<bool>(items.emplace_back(parse())); });
  --depth_;
  return isSound ? TupleShape::get(context_, items) : Type();
}

/// A brace may also open a computation.
bool ShapeParser::isLayoutNext() const {
  if (in_.peek() != '{') return false;
  const char first = in_.at(in_.skipSpace(in_.next() + 1));
  return isDigit(first) || first == ':';
}

Type ShapeParser::recallArray() {
  constexpr size_t kLongestUsual = 96;
  const uint32_t before = in_.position();
  const std::string_view rest = in_.text().substr(in_.next(), kLongestUsual);
  size_t last = rest.find(']');
  if (last != std::string_view::npos && rest.substr(last + 1).starts_with('{')) last = rest.find('}', last);
  const auto known = arrays_.find(rest.substr(0, last + 1));
  if (known == arrays_.end()) return {};
  in_.seek(in_.next() + last + 1);
  if (!isLayoutNext()) return known->second;
  in_.seek(before);
  return {};
}

/// array ::= element `[` (`<=`? integer | `?`),* `]` (`{` integer,* (`:` tiles and the like)? `}`)?
Type ShapeParser::parseArray() {
  const uint32_t begin = in_.next();
  const std::string_view name = in_.takeWord();
  const SourceRange nameRange = in_.rangeFrom(begin);
  if (name.empty()) return in_.expected("a shape such as 'f32[8,16]'");
  if (name == "b" && in_.peek() == '(') {
    return in_.skipGroup() ? PlainShape::get(context_, in_.rangeFrom(begin).of(in_.text())) : Type();
  }
  std::vector<int64_t> sizes;
  const auto parseSize = [&]() -> bool {
    if (in_.consume('?')) return sizes.emplace_back(kDynamic) != 0;
    in_.consume("<=");
    const uint32_t number = in_.next();
    const std::optional<int64_t> size = in_.parseInteger();
    if (!size) return false;
    return sizes.emplace_back(*size) >= 0 || in_.diagnostics().error("dimension-size"_code, in_.rangeFrom(number))
                                                 << "a dimension must be '?' or at least 0, but is " << *size;
  };
  if (!in_.expect('[') || !in_.parseList(']', parseSize)) return {};
  if ((name == "token" || name == "opaque") && sizes.empty()) return PlainShape::get(context_, concat(name, "[]"));
  const uint32_t layout = in_.next();
  if (isLayoutNext() && !in_.skipGroup()) return {};

  const std::string_view text = in_.rangeFrom(begin).of(in_.text());
  const Type element = elementTypeNamed(context_, name);
  if (!element) reportElementName(nameRange);
  if (!element || !checkLayout(in_.rangeFrom(layout), sizes.size())) return PoisonType::get(context_, text);
  return arrays_[text] = ArrayShape::get(context_, RankedTensorType::get(context_, sizes, element), text);
}

void ShapeParser::reportElementName(SourceRange range) {
  const std::string_view name = range.of(in_.text());
  // NumPy's `float32` and `int8`, and MLIR's `i8`, begin with their kind and end with their width.
  const std::string_view width = name.substr(name.find_last_not_of("0123456789") + 1);
  const std::string guess = name == "bool" || name == "i1"
                                ? "pred"
                                : concat(name[0] == 'i' ? "s" : name.substr(0, name[0] == 'b' ? 2 : 1), width);
  NearestName nearest(name);
  forEachElementName([&](std::string_view known) { nearest.consider(known); });
  (in_.diagnostics().error("unknown-type"_code, range) << "HLO has no element type " << inQuotes(name))
      .suggest(elementTypeNamed(context_, guess) ? guess : nearest.best());
}

bool ShapeParser::checkLayout(SourceRange layout, size_t rank) {
  if (layout.empty()) return true;
  Scanner inside = in_;
  inside.seek(layout.begin + 1);
  std::vector<uint8_t> isListed(rank);
  size_t count = 0;
  bool isSound = true;
  for (; inside.peek() != ':' && inside.peek() != '}'; ++count) {
    const std::optional<int64_t> dimension = count == 0 || inside.expect(',') ? inside.parseInteger() : std::nullopt;
    if (!dimension) return false;
    isSound =
        isSound && *dimension >= 0 && *dimension < std::ssize(isListed) && !std::exchange(isListed[*dimension], 1);
  }
  if (isSound && count == rank) return true;
  std::string usual;
  for (size_t dimension = rank; dimension-- > 0;) usual += concat(dimension, dimension > 0 ? "," : "");
  const SourceRange order{layout.begin + 1, inside.position()};
  const Report report = in_.diagnostics().error("hlo-layout"_code, layout)
                        << "a layout lists each dimension once, innermost first, but this shape has "
                        << counted(static_cast<int64_t>(rank), "dimension");
  return rank == 0 ? report.fix("Remove the layout", layout, "") : report.fix("Use row-major order", order, usual);
}

}  // namespace irpad::hlo
