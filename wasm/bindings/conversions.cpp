#include "conversions.h"

#include <algorithm>

#include "support/hash_map.h"
#include "type_script.h"

namespace irpad {

namespace {

/// Valid until the heap next grows.
val heapView(const char* data, size_t size) {
  return val(emscripten::typed_memory_view(size, reinterpret_cast<const uint8_t*>(data)));
}

/// A static string as JavaScript has it. To make one costs more than all else that is done with a field.
const val& interned(const char* name) {
  static HashMap<const void*, val> strings;
  const auto [entry, isNew] = strings.try_emplace(name);
  if (isNew) entry->second = val(name);
  return entry->second;
}

[[noreturn]] void throwTypeError(const std::string& message) { val::global("TypeError").new_(message).throw_(); }

}  // namespace

val decodeUtf8(std::string_view utf8) {
  return val::global("TextDecoder").new_().call<val>("decode", heapView(utf8.data(), utf8.size()));
}

std::string encodeUtf8(const val& text) {
  const val encoder = val::global("TextEncoder").new_();
  const auto units = text["length"].as<size_t>();
  std::string utf8;
  size_t read = 0;
  // IR is nearly all ASCII, so first make room for a byte a unit, and only then for the worst case of what is left.
  for (const size_t bytesPerUnit : {1, 3}) {
    const size_t written = utf8.size();
    utf8.resize(written + ((units - read) * bytesPerUnit));
    const val rest = text.call<val>("substring", read);
    const val progress = encoder.call<val>("encodeInto", rest, heapView(utf8.data() + written, utf8.size() - written));
    read += progress["read"].as<size_t>();
    utf8.resize(written + progress["written"].as<size_t>());
  }
  return utf8;
}

val nameOfEnumerator(std::string_view enumerators, size_t value) {
  return interned(reflection::namesIn(enumerators)[value]);
}

size_t valueOfEnumerator(std::string_view enumerators, const val& name) {
  const std::vector<const char*> names = reflection::namesIn(enumerators);
  const auto written = val::global("String")(name).as<std::string>();
  const auto found = std::find(names.begin(), names.end(), written);
  if (found == names.end())
    throwTypeError(concat('"', written, "\" is not one of ", type_script::unionOf(enumerators)));
  return found - names.begin();
}

void setField(val& record, const char* name, const val& value) { record.set(interned(name), value); }

val getField(const val& record, const char* name, bool isRequired) {
  val field = record[interned(name)];
  if (isRequired && field.isUndefined()) throwTypeError(concat("the field \"", name, "\" is missing"));
  return field;
}

}  // namespace irpad
