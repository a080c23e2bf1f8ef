#pragma once

// All that the Attributes view says about one attribute or type.

#include "document/document.h"
#include "views/attributes/attribute_grids.h"
#include "views/attributes/attribute_numbers.h"

namespace irpad {

/// Names an attribute or type among those of one text.
struct HandleRecord {
  uint32_t id = 0;
  std::string kind;
  /// Abbreviated.
  std::string text;
};

struct PartRecord {
  /// Empty if the kind does not name its parts.
  std::string label;
  HandleRecord handle;
  std::vector<PartRecord> parts;
  /// Parts left out, to keep the tree small.
  uint32_t omitted = 0;
};

struct FactRecord {
  std::string name;
  std::string text;
};

/// `real = scale * (stored - zeroPoint)`
struct NumberLineRecord {
  std::string label;
  double storedMin = 0;
  double storedMax = 0;
  double scale = 0;
  double zeroPoint = 0;
};

/// Each picture is present if it suits the kind.
struct AttributePictures {
  std::optional<IntegerPicture> integer;
  std::optional<FloatPicture> floating;
  std::optional<Grid> elements;
  std::optional<SparseListing> sparse;
  std::optional<Grid> samples;
  /// A dynamic size is negative.
  std::optional<std::vector<double>> shape;
  /// The first few.
  std::vector<NumberLineRecord> numberLines;
};

struct AttributeDetails {
  PartRecord tree;
  /// The classes that it belongs to, the narrowest first.
  std::vector<std::string> isa;
  std::string dialect;
  std::optional<HandleRecord> type;
  std::vector<FactRecord> facts;
  AttributePictures pictures;
  /// What is written around the cursor, outermost first.
  std::vector<HandleRecord> nest;
  /// False if it, or a part of it, could not be read.
  bool isValid = true;
  /// Those at the use that is meant. For scratch text, all of them.
  std::vector<DiagnosticRecord> problems;
  /// How often the document writes it, even if it was found in scratch text.
  uint32_t uses = 0;
  uint32_t bytes = 0;
};

struct AttributeChoice {
  /// If present, this text is looked at and not the document's.
  std::optional<std::string> scratch;
  /// Meant is the object with this id, else the one at the cursor, else all of the scratch text.
  std::optional<uint32_t> id;
  /// In UTF-16 units. Outside every attribute and type, it means the attributes of the op there.
  std::optional<uint32_t> cursor;
  /// Where a grid's window starts.
  std::vector<double> start;
};

/// Nothing if no attribute or type is meant.
std::optional<AttributeDetails> attributeDetails(Document& document, const AttributeChoice& choice);

/// Abbreviated. Of a long constant it keeps the type, which says more than the first values.
std::string shortText(Handle handle);
HandleRecord toRecord(Handle handle);

/// The result of the package's `parseAttribute` and `parseType`. The strings are empty after an error.
struct ParsedRecord {
  std::string kind;
  std::string text;
  /// Also empty for a type, and for an attribute that has none.
  std::string type;
  std::vector<DiagnosticRecord> diagnostics;
};

ParsedRecord parseAttributeText(const std::string& text);
ParsedRecord parseTypeText(const std::string& text);

}  // namespace irpad
