#include "dialects/tf/placer/demand.h"

namespace irpad::tf {

std::optional<Demand::Part> Demand::conflictWith(const Demand& other) const {
  for (const Part part : kParts) {
    if (fields_[part] && other[part] && fields_[part].value != other[part].value) return part;
  }
  return std::nullopt;
}

void Demand::fillFrom(const Demand& other) {
  for (const Part part : kParts) {
    if (!fields_[part]) fields_[part] = other[part];
  }
}

void Demand::overrideWith(const Demand& other) {
  for (const Part part : kParts) {
    if (other[part]) fields_[part] = other[part];
  }
}

Demand Demand::askedBy(NodeIndex node) const {
  Demand copy = *this;
  for (Field& field : copy.fields_) {
    if (field) field.from = node;
  }
  return copy;
}

std::optional<Demand> Vocabulary::read(std::string_view spelling) {
  const auto [entry, isNew] = bySpelling_.try_emplace(spelling);
  const std::optional<DeviceName> name = isNew ? DeviceName::parse(spelling) : std::nullopt;
  if (!name) return entry->second;
  Demand demand;
  if (name->job) demand[Demand::Job] = {numberOf(*name->job), 0};
  if (name->replica) demand[Demand::Replica] = {*name->replica, 0};
  if (name->task) demand[Demand::Task] = {*name->task, 0};
  if (name->type) demand[Demand::Type] = {numberOf(*name->type), 0};
  if (name->index) demand[Demand::Index] = {*name->index, 0};
  return entry->second = demand;
}

DeviceName Vocabulary::nameOf(const Demand& demand) const {
  DeviceName name;
  if (demand[Demand::Job]) name.job = words_.values()[demand[Demand::Job].value];
  if (demand[Demand::Replica]) name.replica = demand[Demand::Replica].value;
  if (demand[Demand::Task]) name.task = demand[Demand::Task].value;
  if (demand[Demand::Type]) name.type = words_.values()[demand[Demand::Type].value];
  if (demand[Demand::Index]) name.index = demand[Demand::Index].value;
  return name;
}

int32_t Vocabulary::numberOf(const std::string& word) {
  const auto entry = words_.insert(word).first;
  return static_cast<int32_t>(entry - words_.begin());
}

}  // namespace irpad::tf
