#include "bind.h"
#include "views/sharding/sharding_queries.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(sharding) {
  bindFunction("surveyShardings", &surveyShardings);
  bindFunction("shardingAt", &shardingAt);
  bindFunction("shardingOfAttribute", &shardingOfAttribute);
  bindFunction("unknownShardingAt", &unknownShardingAt);
  bindFunction("shardingOfValue", &shardingOfValue);
  bindFunction("listCompanions", &listCompanions);
  bindFunction("reshard", &reshard);
  bindFunction(
      "listTiles", +[](const std::string& kind, const std::string& text, const std::vector<double>& shape,
                       const std::string& mesh, double deviceCount) {
        return listTiles({kind, text, {shape.begin(), shape.end()}, mesh, static_cast<int64_t>(deviceCount)});
      });
}

}  // namespace irpad
