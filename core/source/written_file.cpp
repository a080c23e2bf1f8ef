#include "source/written_file.h"

namespace irpad {

HashMap<std::string_view, size_t> WrittenFile::indexAliases(std::string_view source) const {
  HashMap<std::string_view, size_t> indices;
  for (size_t i = 0; i < aliases.size(); ++i) indices.try_emplace(aliases[i].name.of(source), i);
  return indices;
}

}  // namespace irpad
