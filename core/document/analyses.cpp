#include "document/analyses.h"

namespace irpad {

const DeviceTable& deviceTable(Document& document) {
  struct Cached : DeviceTable {
    explicit Cached(Document& document) : DeviceTable(document.module()) {}
  };
  return document.cached<Cached>();
}

Shardings& shardingsOf(Document& document) {
  struct Cached : Shardings {
    explicit Cached(Document& document) : Shardings(document.context(), document.source().text()) {}
  };
  return document.cached<Cached>();
}

}  // namespace irpad
