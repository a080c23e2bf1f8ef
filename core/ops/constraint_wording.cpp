#include <algorithm>

#include "ops/constraint.h"
#include "support/strings.h"

namespace irpad {
namespace {

using Form = Constraint::Form;

// Constraints share their parts, so to go through all of one may take exponential time.
constexpr size_t kMaxDescriptionBytes = 320;
constexpr unsigned kMaxDescriptionSteps = 128;
constexpr size_t kMostSpellings = 32;
constexpr size_t kMaxSpellingBytes = 200;

bool isMentioned(const Constraint& constraint) {
  return !constraint.words.empty() || !constraint.spellings.empty() || !constraint.parts.empty() ||
         constraint.form != Form::AllOf;
}

/// No more than a description has room for.
std::vector<const Constraint*> mentionedParts(const Constraint& constraint) {
  std::vector<const Constraint*> parts;
  for (const Constraint* part : constraint.parts) {
    if (isMentioned(*part)) parts.push_back(part);
    if (parts.size() > kMaxDescriptionSteps) break;
  }
  return parts;
}

class Wording {
 public:
  std::string of(const Constraint& constraint) && {
    add(constraint, {});
    return abbreviated(out_, kMaxDescriptionBytes);
  }

 private:
  struct Setting {
    bool isPlural = false;
    /// The combination that it is a part of, if any.
    const Constraint* list = nullptr;
  };

  bool isFull() const { return steps_ > kMaxDescriptionSteps || out_.size() > kMaxDescriptionBytes; }

  void add(const Constraint& constraint, Setting setting) {
    ++steps_;
    if (isFull()) {
      out_ += "…";
    } else if (constraint.form == Form::Bounds) {
      addBounds(constraint);
    } else if (!constraint.words.empty()) {
      out_ += setting.isPlural && !constraint.plural.empty() ? constraint.plural : constraint.words;
    } else if (constraint.constant) {
      out_ += constraint.constant.abbreviated(kMaxDescriptionBytes);
    } else if (constraint.whole) {
      add(*constraint.whole, {setting.isPlural});
      addInner(constraint);
    } else if (!constraint.spellings.empty()) {
      const auto& spellings = constraint.spellings;
      for (size_t i = 0; i < spellings.size(); ++i)
        out_ += concat(separator(i, spellings.size(), " or "), spellings[i]);
    } else {
      addCombination(constraint, setting);
    }
  }

  static std::string_view separator(size_t index, size_t count, std::string_view last) {
    return index == 0 ? "" : index + 1 == count ? last : ", ";
  }

  /// "of rank 2", "at least 1"
  void addBounds(const Constraint& bounds) {
    if (!bounds.words.empty()) out_ += concat(bounds.words, ' ');
    out_ += bounds.least == bounds.most ? concat(bounds.least)
            : bounds.most == INT64_MAX  ? concat("at least ", bounds.least)
            : bounds.least == INT64_MIN ? concat("at most ", bounds.most)
                                        : concat("from ", bounds.least, " to ", bounds.most);
  }

  void addInner(const Constraint& constraint) {
    if (constraint.form != Form::Parameters) {
      out_ += constraint.form == Form::Typed ? " of type " : " of ";
      return add(*constraint.parts.front(), {.isPlural = constraint.form == Form::Elements});
    }
    if (constraint.parts.empty()) return;
    for (const Constraint* const& part : constraint.parts) {
      out_ += &part == constraint.parts.data() ? "<" : ", ";
      add(*part, {});
      if (isFull()) break;
    }
    out_ += '>';
  }

  void addCombination(const Constraint& list, Setting setting) {
    const std::vector<const Constraint*> parts = mentionedParts(list);
    const bool isChoice = list.form == Form::AnyOf;
    if (parts.size() == 1) return add(*parts.front(), setting);
    if (parts.empty()) out_ += isChoice ? "nothing" : "anything";
    const bool needsParentheses = !parts.empty() && setting.list && setting.list->form != list.form;
    if (needsParentheses) out_ += '(';
    for (size_t i = 0; i < parts.size(); ++i) {
      const Constraint& part = *parts[i];
      // A comma shows where "a tensor of …" ends.
      const bool isSetOff = i > 0 && (part.form == Form::Elements || parts[i - 1]->form == Form::Elements);
      out_ += separator(i, parts.size(),
                        part.form == Form::Bounds ? ", "
                        : !isChoice               ? " and "
                        : isSetOff                ? ", or "
                                                  : " or ");
      if (isSetOff && part.form == Form::Elements && part.parts.front() == parts[i - 1]) {
        add(*part.whole, {setting.isPlural});
        out_ += " of them";
      } else {
        add(part, {setting.isPlural, &list});
      }
      if (out_.ends_with("…") && isFull()) break;
    }
    if (needsParentheses) out_ += ')';
  }

  std::string out_;
  unsigned steps_ = 0;
};

/// False if they do not cover the constraint, or are too many.
bool collectSpellings(const Constraint& constraint, std::vector<std::string>& spellings) {
  if (constraint.constant) {
    if (constraint.constant.storage()->expandedSize >= kMaxSpellingBytes) return false;
    spellings.push_back(constraint.constant.str());
  } else if (constraint.spell) {
    const std::vector<std::string> own = constraint.spell(constraint);
    if (own.empty()) return false;
    spellings.insert(spellings.end(), own.begin(), own.end());
  } else if (!constraint.spellings.empty()) {
    spellings.insert(spellings.end(), constraint.spellings.begin(), constraint.spellings.end());
  } else {
    const std::vector<const Constraint*> parts = mentionedParts(constraint);
    const bool isChoice = constraint.form == Form::AnyOf || (constraint.form == Form::AllOf && parts.size() == 1);
    const auto collect = [&](const Constraint* part) { return collectSpellings(*part, spellings); };
    if (!isChoice || parts.empty() || !std::all_of(parts.begin(), parts.end(), collect)) return false;
  }
  return spellings.size() <= kMostSpellings;
}

}  // namespace

std::string Constraint::describe() const { return Wording().of(*this); }

std::vector<std::string> Constraint::listSpellings() const {
  std::vector<std::string> all;
  if (!collectSpellings(*this, all)) all.clear();
  return all;
}

}  // namespace irpad
