#include "views/graph/graph.h"

#include "bind.h"
#include "views/graph/block_graph.h"
#include "views/graph/graph_search.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(graph) {
  bindFunction("searchGraph", &searchGraph);
  bindFunction("graphView", &graphView);
  bindFunction("graphPathTo", &graphPathTo);
  bindFunction("graphAttributes", &graphAttributes);
  bindFunction("blockGraph", &blockGraph);
  bindFunction("blockPlaceAt", &blockPlaceAt);
}

}  // namespace irpad
