#include "semantics/datum.h"

namespace irpad {

Datum::Datum(Tensor tensor, std::optional<Tensor> holes) : held_(std::move(tensor)) {
  if (!holes) return;
  bool hasAny = false;
  for (size_t position = 0; position < holes->storedCount() && !hasAny; ++position)
    hasAny = holes->at(position)[0] != 0;
  if (hasAny) holes_ = std::make_shared<const Tensor>(std::move(*holes));
}

Datum::Datum(Buffer buffer) : held_(std::make_shared<const Buffer>(std::move(buffer))) {}

Datum::Datum(Tuple elements) : held_(std::make_shared<const Tuple>(std::move(elements))) {}

const Buffer* Datum::buffer() const {
  const auto* held = std::get_if<std::shared_ptr<const Buffer>>(&held_);
  return held ? held->get() : nullptr;
}

const Datum::Tuple* Datum::tuple() const {
  const auto* held = std::get_if<std::shared_ptr<const Tuple>>(&held_);
  return held ? held->get() : nullptr;
}

Shape Datum::shape() const {
  if (tensor()) return tensor()->shape();
  return buffer() ? Shape(buffer()->sizes) : Shape();
}

}  // namespace irpad
