#include "document/graph.h"

#include "bind.h"
#include "document/graph_search.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(graph) {
  bindFunction("searchGraph", &searchGraph);
  bindFunction("graphView", &graphView);
  bindFunction("graphPathTo", &graphPathTo);
  bindFunction("graphAttributes", &graphAttributes);
}

}  // namespace irpad
