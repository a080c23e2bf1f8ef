#include "builtin/locations.h"

#include "ir/describer.h"
#include "ir/printer.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

void writeBody(Printer& printer, LocationAttr location);

void writeNested(Printer& printer, LocationAttr location) {
  if (!printer.isFull() && !printer.printAlias(location)) writeBody(printer, location);
}

void writeFileBody(Printer& printer, FileLoc file) {
  printer.printString(file.file());
  printer << ':' << file.line() << ':' << file.column();
  if (file.endLine() != file.line()) {
    printer << " to " << file.endLine() << ':' << file.endColumn();
  } else if (file.endColumn() != file.column()) {
    printer << " to :" << file.endColumn();
  }
}

void writeBody(Printer& printer, LocationAttr location) {
  if (const auto file = location.dyn_cast<FileLoc>()) {
    writeFileBody(printer, file);
  } else if (const auto name = location.dyn_cast<NameLoc>()) {
    printer.printString(name.name());
    if (name.child().isa<UnknownLoc>()) return;
    printer << '(';
    writeNested(printer, name.child());
    printer << ')';
  } else if (const auto call = location.dyn_cast<CallSiteLoc>()) {
    printer << "callsite(";
    writeNested(printer, call.callee());
    printer << " at ";
    writeNested(printer, call.caller());
    printer << ')';
  } else if (const auto fused = location.dyn_cast<FusedLoc>()) {
    printer << "fused";
    if (fused.metadata()) printer << '<' << fused.metadata() << '>';
    printer << '[';
    printer.printList(fused.locations(), [&](LocationAttr part) { writeNested(printer, part); });
    printer << ']';
  } else {
    printer << "unknown";
  }
}

}  // namespace

void writeLocation(Printer& printer, LocationAttr location) {
  printer << "loc(";
  writeBody(printer, location);
  printer << ')';
}

void FileLoc::describe(Describer& describer) const {
  describer.fact("file", file());
  describer.fact("line", concat(line()));
  describer.fact("column", concat(column()));
}

void NameLoc::describe(Describer& describer) const {
  describer.fact("name", name());
  if (!child().isa<UnknownLoc>()) describer.part("at", child());
}

void CallSiteLoc::describe(Describer& describer) const {
  describer.part("callee", callee());
  describer.part("caller", caller());
}

LocationAttr FusedLoc::fuse(Context& context, std::span<const LocationAttr> locations, Attribute metadata) {
  HashSet<LocationAttr> parts;
  for (const LocationAttr location : locations) {
    if (const auto fused = location.dyn_cast<FusedLoc>(); fused && fused.metadata() == metadata) {
      parts.insert(fused.locations().begin(), fused.locations().end());
    } else if (!location.isa<UnknownLoc>()) {
      parts.insert(location);
    }
  }
  if (parts.empty()) parts.insert(UnknownLoc::get(context));
  if (parts.size() == 1 && !metadata) return *parts.begin();
  return get(context, parts.values(), metadata);
}

}  // namespace irpad
