#include "document/devices.h"

#include "bind.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(devices) {
  bindEnum<DeviceMode>({"requested", "assigned", "effective"});
  Record<DeviceRecord>()
      .field("name", &DeviceRecord::name)
      .field("label", &DeviceRecord::label)
      .field("color", &DeviceRecord::color)
      .field("requested", &DeviceRecord::requested)
      .field("assigned", &DeviceRecord::assigned)
      .field("effective", &DeviceRecord::effective)
      .field("arguments", &DeviceRecord::arguments);
  Record<DeviceStripe>()
      .field("firstLine", &DeviceStripe::firstLine)
      .field("lastLine", &DeviceStripe::lastLine)
      .field("name", &DeviceStripe::name)
      .field("color", &DeviceStripe::color);
  bindFunction("deviceSummary", &deviceSummary);
  bindFunction("deviceStripes", &deviceStripes);
}

}  // namespace irpad
