#pragma once

#include "ops/interfaces/marks.h"

namespace irpad::dtensor {

const MarkInterface& sparseMarks();

}  // namespace irpad::dtensor
