#include "ops/value_list.h"

namespace irpad {
namespace {

SourceRange rangeOf(const ValueList& list, size_t index) {
  return index < list.size && !list[index].range.empty() ? list[index].range : list.place;
}

std::string nameOf(const ValueList& list, size_t index) {
  return concat(list.noun, " #", index, list.owner.empty() ? "" : " of ", list.owner);
}

}  // namespace

bool verifySameTypes(OpVerifier& verifier, Code code, const Operation& op, const ValueList& found,
                     const ValueList& expected, ListRule rule) {
  if (found.size != expected.size) {
    const std::string count = counted(static_cast<int64_t>(expected.size), expected.noun);
    const std::string wanted = expected.owner.empty() ? count : concat(expected.owner, " has ", count);
    verifier.report(rule.severity, code, op, rangeOf(found, expected.size)).note(expected.place, wanted)
        << "has " << counted(static_cast<int64_t>(found.size), found.noun) << (found.owner.empty() ? "" : " in ")
        << found.owner << ", but " << wanted;
    return false;
  }
  bool agree = true;
  for (size_t i = 0; i < found.size; ++i) {
    const Type type = found[i].type;
    const Type wanted = expected[i].type;
    if (type == wanted || type.isPoisoned() || wanted.isPoisoned()) continue;
    if (rule.mayDiffer && rule.mayDiffer(type, wanted)) continue;
    verifier.report(rule.severity, code, op, rangeOf(found, i))
            .note(rangeOf(expected, i), concat(wanted, " is expected because of this"))
        << "has type " << type << " for " << nameOf(found, i) << ", but " << nameOf(expected, i) << " has type "
        << wanted;
    agree = false;
  }
  return agree;
}

}  // namespace irpad
