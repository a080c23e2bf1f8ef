#include "bind.h"

namespace irpad {

using emscripten::val;

namespace {

/// Valid until the heap next grows.
val heapView(const char* data, size_t size) {
  return val(emscripten::typed_memory_view(size, reinterpret_cast<const uint8_t*>(data)));
}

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

std::string detail::unqualifiedArgument(std::string_view signature) {
  signature.remove_suffix(1);  // the bracket that closes `[T = irpad::Box]`
  return std::string(signature.substr(signature.find_last_of(": ") + 1));
}

std::string detail::unionOfStrings(const std::vector<std::string_view>& names) {
  assert(!names.empty() && "bindEnum comes first");
  std::string result;
  for (const std::string_view name : names) result.append(result.empty() ? "\"" : " | \"").append(name).append("\"");
  return result;
}

EMSCRIPTEN_BINDINGS(bulk_text) { emscripten::register_type<BulkText>("string"); }

}  // namespace irpad
