#pragma once

#include "views/devices/device_scene.h"

namespace irpad {

struct SearchHit {
  /// `dialect.op`, or "argument".
  std::string kind;
  /// The user's name of its value, else its own name, its symbol or its first result.
  std::string name;
  /// The short label of its device.
  std::string device;
  /// The attribute or the place in a source file that a word was found in, if one was found nowhere else.
  std::string attribute;
  uint32_t color = 0;
  uint32_t line = 0;
  uint32_t offset = 0;
};

struct SearchPage {
  uint32_t total = 0;
  uint32_t first = 0;
  std::vector<SearchHit> hits;
};

/// The ops and arguments that hold every word of `query`, in any case: in their kind, name, results or device, or in an
/// attribute. A word such as `train.py:14` is also sought in their call stacks. `op:`, `name:`, `device:` or `key=`
/// before a word says where. Those whose kind or name is a word exactly come first, and else they are in text order.
/// The last search is kept, so that another page of it is quick.
SearchPage searchGraph(Document& document, const std::string& query, DeviceMode mode, uint32_t first, uint32_t count,
                       const Scenario& scenario = {});

}  // namespace irpad
