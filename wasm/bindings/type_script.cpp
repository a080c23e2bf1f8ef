#include "type_script.h"

#include "bind.h"

namespace irpad::type_script {

std::vector<Declare>& declarations() {
  static std::vector<Declare> all;
  return all;
}

std::string unionOf(std::string_view enumerators) {
  std::string result;
  for (const char* name : reflection::namesIn(enumerators))
    result += concat(result.empty() ? "" : " | ", '"', name, '"');
  return result;
}

bool beginRecord(std::string& out, std::string_view name) {
  const std::string heading = concat("\nexport type ", name, " = {\n");
  if (out.find(heading) != std::string::npos) return false;
  out += heading;
  return true;
}

void addField(std::string& out, const char* name, const std::string& type) {
  out += concat("  ", name, type.ends_with("| undefined") ? "?: " : ": ", type, ";\n");
}

EMSCRIPTEN_BINDINGS(type_script) {
  bindFunction(
      "declareRecords", +[] {
        std::string out;
        for (const Declare declare : declarations()) declare(out);
        return out;
      });
}

}  // namespace irpad::type_script
