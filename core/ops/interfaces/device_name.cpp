#include "ops/interfaces/device_name.h"

#include <charconv>

#include "support/strings.h"

namespace irpad {
namespace {

/// Each function takes what it reads off the front of the text. A `*` in place of a field unsets it.
class DeviceNameReader {
 public:
  explicit DeviceNameReader(std::string_view text) : rest_(text) {}

  bool atEnd() const { return rest_.empty(); }

  /// part ::= `/job:` id | `/replica:` n | `/task:` n | `/device:` id (`:` n)? | (`/cpu:` | `/gpu:`) n
  bool readPart(DeviceName& name) {
    if (consume("/job:")) return readIdentifier(name.job);
    if (consume("/replica:")) return readNumber(name.replica);
    if (consume("/task:")) return readNumber(name.task);
    if (consume("/device:")) {
      name.index.reset();
      return readIdentifier(name.type) && (!consume(":") || readNumber(name.index));
    }
    const bool isCpu = consume("/cpu:") || consume("/CPU:");
    if (!isCpu && !consume("/gpu:") && !consume("/GPU:")) return false;
    name.type = isCpu ? "CPU" : "GPU";
    return readNumber(name.index);
  }

 private:
  bool consume(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  /// id ::= letter (letter | digit | `_`)* | `*`
  bool readIdentifier(std::optional<std::string>& field) {
    field.reset();
    if (consume("*")) return true;
    if (atEnd() || !isLetter(rest_[0])) return false;
    size_t size = 1;
    while (size < rest_.size() && (isLetter(rest_[size]) || isDigit(rest_[size]) || rest_[size] == '_')) ++size;
    field = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return true;
  }

  /// n ::= digit+ | `*`. As in TensorFlow, it must fit 64 bits and then wraps to 32.
  bool readNumber(std::optional<int32_t>& field) {
    field.reset();
    if (consume("*")) return true;
    uint64_t number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error != std::errc()) return false;
    field = static_cast<int32_t>(number);
    rest_.remove_prefix(end - rest_.data());
    return true;
  }

  std::string_view rest_;
};

template <typename Predicate>
bool anyField(const DeviceName& a, const DeviceName& b, Predicate holds) {
  return holds(a.job, b.job) || holds(a.replica, b.replica) || holds(a.task, b.task) || holds(a.type, b.type) ||
         holds(a.index, b.index);
}

}  // namespace

std::optional<DeviceName> DeviceName::parse(std::string_view text) {
  DeviceName name;
  if (text == "/") return name;
  for (DeviceNameReader reader(text); !reader.atEnd();) {
    if (!reader.readPart(name)) return std::nullopt;
  }
  return name;
}

std::string DeviceName::str() const {
  std::string out;
  if (job) out += concat("/job:", *job);
  if (replica) out += concat("/replica:", *replica);
  if (task) out += concat("/task:", *task);
  if (type || index) out += concat("/device:", type.value_or("*"), ':', index ? concat(*index) : "*");
  return out;
}

DeviceName DeviceName::withFieldsOf(const DeviceName& pattern) const {
  return {pattern.job ? job : std::nullopt, pattern.replica ? replica : std::nullopt,
          pattern.task ? task : std::nullopt, pattern.type ? type : std::nullopt, pattern.index ? index : std::nullopt};
}

bool DeviceName::conflictsWith(const DeviceName& other) const {
  return anyField(*this, other, [](const auto& a, const auto& b) { return a && b && a != b; });
}

bool DeviceName::satisfies(const DeviceName& request) const {
  return !anyField(*this, request, [](const auto& ours, const auto& wanted) { return wanted && ours != wanted; });
}

}  // namespace irpad
