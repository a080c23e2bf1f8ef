// The file is a flatbuffer, and we want one field of its root table, so the way there is all that this knows of them.

#include "formats/bytecode/exported.h"

#include <cstring>

#include "formats/bytecode/container.h"

namespace irpad::bytecode {
namespace {

/// 0 outside the file.
template <typename Number>
int64_t numberIn(std::string_view file, int64_t offset) {
  Number number = 0;
  if (offset >= 0 && offset + int64_t{sizeof number} <= std::ssize(file)) {
    std::memcpy(&number, file.data() + offset, sizeof number);
  }
  return number;
}

}  // namespace

std::string_view findExportedModule(std::string_view file) {
  // Where a table's directory has the offset of `mlir_module_serialized`.
  constexpr int64_t kModuleSlot = 30;
  const int64_t table = numberIn<uint32_t>(file, 0);
  const int64_t directory = table - numberIn<int32_t>(file, table);
  const int64_t field = table + numberIn<uint16_t>(file, directory + kModuleSlot);
  const int64_t list = field + numberIn<uint32_t>(file, field);
  const int64_t size = numberIn<uint32_t>(file, list);
  const std::string_view module = size > 0 ? file.substr(list + sizeof(uint32_t), size) : "";
  return module.starts_with(kMagic) ? module : "";
}

}  // namespace irpad::bytecode
