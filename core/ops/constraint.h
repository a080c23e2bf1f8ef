#pragma once

// Rules about one type or attribute. They are data, so they compose, and can say what they accept:
//
//     constexpr Constraint kFlat{"a plain symbol", [](SymbolRefAttr symbol) { return symbol.isFlat(); }};
//     .operands = {{"input", &tensorOf<anyOf<kFloat, kComplex>>}},   // "a tensor of floats or complex numbers"
//
// The built-in ones are constants, which cost nothing at start-up. A table or a text builds its own in an arena.

#include <array>
#include <vector>

#include "ir/handle.h"
#include "source/source_text.h"

namespace irpad {

struct Constraint;
class Parser;

/// A function that is also given the constraint, or a lambda. A lambda's parameter says which class it takes, and a
/// subject of any other fails.
class ConstraintTest {
 public:
  using Function = bool (*)(const Constraint& self, Handle subject);

  constexpr ConstraintTest() = default;
  constexpr ConstraintTest(Function function) : function_(function) {}
  template <typename Lambda, typename = decltype(&Lambda::operator())>
  constexpr ConstraintTest(Lambda) : function_(call<Lambda, decltype(parameterOf(&Lambda::operator()))>) {}

  /// True if there is no test.
  bool operator()(const Constraint& self, Handle subject) const { return !function_ || function_(self, subject); }

 private:
  template <typename Lambda, typename Class>
  static Class parameterOf(bool (Lambda::*)(Class) const);
  template <typename Lambda, typename Class>
  static bool call(const Constraint&, Handle subject) {
    return subject.isa<Class>() && Lambda{}(subject.cast<Class>());
  }

  Function function_ = nullptr;
};

/// A subject must pass the `test`, and then meet the `parts` in the way that the `form` says. A constraint sees a type
/// and the attribute that holds it as one thing, so one on types serves for both.
struct Constraint {
  enum class Form : uint8_t {
    AllOf,
    AnyOf,
    /// The subject is the `constant`.
    Constant,
    /// The `test` holds a number of the subject's, such as its rank, to `least` and `most`.
    Bounds,
    /// The subject meets `whole`, and each thing inside it meets the one part: "a tensor of floats".
    Elements,
    /// The same, where the thing inside is its type: "an integer of type 'i32'".
    Typed,
    /// The subject meets `whole`, and has one thing inside it for each part: "cmath.complex<f32>".
    Parameters,
  };

  /// Completes "must be …": "a signless integer". Without them, its parts or its spellings speak for it. One that has
  /// none of these goes unmentioned, which suits what is only tolerated.
  std::string_view words = {};
  ConstraintTest test = {};
  /// Completes "a tensor of …", where `words` would not: "signless integers".
  std::string_view plural = {};
  /// All that it accepts, as written in a dictionary, if that is little.
  std::span<const std::string_view> spellings = {};

  Form form = Form::AllOf;
  std::span<const Constraint* const> parts = {};
  const Constraint* whole = nullptr;
  /// The things inside a subject that meets `whole`, and null after the last.
  Handle (*inner)(Handle subject, size_t index) = nullptr;
  /// May belong to another context than the subjects do.
  Handle constant = {};
  int64_t least = INT64_MIN;
  int64_t most = INT64_MAX;
  /// Whatever else the `test` of a constraint that is made at run time needs.
  const void* data = nullptr;

  /// Within one op, or one type, a variable stands for the first thing that it has accepted. What has a variable among
  /// its parts must be one too.
  bool isVariable = false;
  /// Its place in the text that defined it, if one did.
  SourceRange origin = {};

  /// Set if just one type is accepted, which a syntax can then leave out.
  Type (*build)(Context& context) = nullptr;
  /// The short form that a syntax string uses for an attribute, if it has one.
  Attribute (*read)(Parser& parser) = nullptr;
  void (*write)(Printer& printer, Attribute attribute) = nullptr;
  /// Whether the next token starts such an attribute, for a syntax in which it is optional.
  bool (*isNext)(const Parser& parser) = nullptr;
  /// In place of `spellings`, where they have to be put together. None if it accepts too much to list.
  std::vector<std::string> (*spell)(const Constraint& self) = nullptr;

  bool isWithinBounds(int64_t number) const { return least <= number && number <= most; }
  /// Not for a variable, which needs a `Matcher`.
  bool accepts(Handle subject) const;
  /// Completes "must be …". It is short, and quick to make, whatever the constraint is.
  std::string describe() const;
  /// Its `spellings`, or those of its alternatives: for completion and fixes. None unless they are few, and cover it.
  std::vector<std::string> listSpellings() const;
};

/// The type that a type attribute holds. Anything else is itself.
Handle asSubject(Handle handle);

namespace constraints {

/// A test: the subject is of one of these classes.
template <typename... Classes>
bool is(const Constraint&, Handle subject) {
  return subject.isa<Classes...>();
}

/// A test: the subject is a string that is among the constraint's `spellings`.
bool isListedString(const Constraint& self, Handle subject);

/// The one type of a kind that has no parameters.
template <typename Kind>
constexpr Constraint exactly(std::string_view words) {
  return {.words = words, .test = is<Kind>, .build = [](Context& context) -> Type { return Kind::get(context); }};
}

template <const Constraint&... Parts>
inline constexpr std::array<const Constraint*, sizeof...(Parts)> partsOf{&Parts...};

template <const Constraint&... Parts>
inline constexpr Constraint allOf{.parts = partsOf<Parts...>};

template <const Constraint&... Parts>
inline constexpr Constraint anyOf{.form = Constraint::Form::AnyOf, .parts = partsOf<Parts...>};

}  // namespace constraints
}  // namespace irpad
