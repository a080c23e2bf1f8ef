#include "formats/bytecode/op_reader.h"

#include "builtin/locations.h"
#include "formats/bytecode/entry_reader.h"
#include "formats/bytecode/properties.h"
#include "ops/op_definition.h"
#include "support/limits.h"

namespace irpad::bytecode {
namespace {

constexpr std::string_view kModuleName = "builtin.module";

/// The bits that say which parts an op has.
enum OpPart : uint8_t {
  HasAttributes = 1 << 0,
  HasResults = 1 << 1,
  HasOperands = 1 << 2,
  HasSuccessors = 1 << 3,
  HasRegions = 1 << 4,
  HasUseListOrders = 1 << 5,
  HasProperties = 1 << 6,
};

class OpReader {
 public:
  explicit OpReader(Decoding& decoding)
      : decoding_(decoding),
        context_(decoding.context()),
        container_(decoding.container()),
        kinds_(container_.opNames.size()),
        unclaimed_(container_.ops.size()),
        unknown_(UnknownLoc::get(context_)) {}

  Operation& readFile() {
    Region& body = Region::create(context_);
    Operation& wrapper = Operation::create(
        context_, {.name = &context_.operationName(kModuleName), .location = {unknown_}, .regions = {&body}});
    body.append(Block::create(context_));
    EntryReader reader(decoding_, container_.ops);
    RegionFrame frame;
    readBlock(reader, *body.front(), frame);
    finishSection(reader);

    Operation& root = unwrap(wrapper);
    for (const DialectEncoding* encoding : toFinish_) encoding->finish(root);
    return root;
  }

 private:
  /// What all ops of one name share.
  struct OpKind {
    const OperationName* name = nullptr;
    const DialectEncoding* encoding = nullptr;
    std::optional<PropertyLayout> layout;
  };

  /// Values are numbered from the nearest op that is isolated from above. A region's own follow those of the regions
  /// around it, whose numbers are all set aside first, since a use may come before its definition.
  struct RegionFrame {
    std::vector<Block*> blocks;
    size_t firstVisible = 0;
    size_t nextValue = 0;
    unsigned depth = 0;
  };

  static Operation& unwrap(Operation& wrapper) {
    Block& body = *wrapper.region(0).front();
    Operation* first = body.front();
    if (!first || first->next() || first->name() != kModuleName || first->regions().size() != 1 ||
        !first->region(0).hasOneBlock()) {
      return wrapper;
    }
    body.remove(*first);
    return *first;
  }

  void finishSection(EntryReader& reader) {
    std::optional<size_t>& damageAt = decoding_.omissions().damageAt;
    if (!reader.isDone() && !damageAt) damageAt = reader.rest().data() - container_.file.data();
  }

  /// The count of a region's blocks or values, or of an op's regions. Each takes a byte of the ops that no other does.
  size_t claim(EntryReader& reader, uint64_t count) {
    const size_t granted = reader.below(count, unclaimed_ + 1);
    unclaimed_ -= granted;
    return granted;
  }

  /// The count of blocks. Unless that is 0, the count of values and the blocks.
  void readRegion(EntryReader& reader, Region& region, RegionFrame frame) {
    frame.blocks.resize(claim(reader, reader.number()));
    if (frame.blocks.empty()) return;
    for (Block*& block : frame.blocks) region.append(*(block = &Block::create(context_)));
    const size_t outerValues = frame.nextValue = values_.size();
    values_.resize(outerValues + claim(reader, reader.number()));
    for (Block* block : frame.blocks) readBlock(reader, *block, frame);
    if (frame.nextValue != values_.size()) reader.fail();
    values_.resize(outerValues);
  }

  /// The count of ops, the arguments if that is flagged, and the ops
  void readBlock(EntryReader& reader, Block& block, RegionFrame& frame) {
    const auto [opCount, hasArguments] = reader.flagged();
    if (hasArguments) readArguments(reader, block, frame);
    for (uint64_t left = opCount; left > 0 && !reader.hasFailed(); --left) readOp(reader, block, frame);
  }

  void readArguments(EntryReader& reader, Block& block, RegionFrame& frame) {
    for (size_t left = reader.count(); left > 0; --left) {
      const auto [index, hasLocation] = container_.version >= OptionalArgumentLocations
                                            ? reader.flagged()
                                            : ByteReader::Flagged{reader.number(), true};
      const Type type = reader.entryAt<Type>(index);
      const Location location = hasLocation ? readLocation(reader) : Location{unknown_};
      if (reader.hasFailed()) return;
      define(reader, block.addArgument(type, location), frame);
    }
    if (container_.version >= UseListOrders && reader.byte() != 0) skipUseListOrders(reader, block.arguments().size());
  }

  /// name, parts, location, attributes?, properties?, results?, operands?, successors?, use-list orders?, regions?
  void readOp(EntryReader& reader, Block& block, RegionFrame& frame) {
    const size_t nameIndex = reader.below(reader.number(), kinds_.size());
    if (reader.hasFailed()) return;
    OpKind& kind = kindAt(nameIndex);
    const uint8_t parts = reader.byte();
    const auto countOf = [&](OpPart part) { return (parts & part) != 0 ? reader.count() : 0; };

    state_.clear();
    state_.name = kind.name;
    state_.location = readLocation(reader);
    if ((parts & HasAttributes) != 0) readAttributes(reader);
    const bool lacksProperties = (parts & HasProperties) != 0 && !readProperties(reader.number(), nameIndex);
    state_.resultTypes.resize(countOf(HasResults));
    for (Type& type : state_.resultTypes) type = reader.read<Type>();
    state_.operands.resize(countOf(HasOperands));
    for (Value*& operand : state_.operands) operand = readOperand(reader, frame);
    state_.successors.resize(countOf(HasSuccessors));
    for (Block*& successor : state_.successors) {
      const size_t index = reader.below(reader.number(), frame.blocks.size());
      if (!reader.hasFailed()) successor = frame.blocks[index];
    }
    if ((parts & HasUseListOrders) != 0) skipUseListOrders(reader, state_.resultTypes.size());
    const auto [regionCount, isIsolated] = (parts & HasRegions) != 0 ? reader.flagged() : ByteReader::Flagged{};
    state_.regions.resize(claim(reader, regionCount));
    if (reader.hasFailed()) return;
    for (Region*& region : state_.regions) region = &Region::create(context_);

    if (!lacksProperties && kind.encoding && kind.encoding->convert &&
        !kind.encoding->convert(context_, state_, *block.parentOp())) {
      decoding_.omissions().unreadOps.insert(inQuotes(kind.name->text));
    }
    Operation& op = Operation::create(context_, state_);
    block.append(op);
    for (Value& result : op.results()) define(reader, result, frame);
    if (!op.regions().empty()) readRegions(reader, op, frame, isIsolated);
  }

  void readRegions(EntryReader& reader, const Operation& op, const RegionFrame& outer, bool isIsolated) {
    const RegionFrame frame{.firstVisible = isIsolated ? values_.size() : outer.firstVisible, .depth = outer.depth + 1};
    if (frame.depth >= kMaxNesting) {
      decoding_.omissions().isTooDeep = true;
      return reader.fail();
    }
    // A section of their own lets other readers put them off until they are needed.
    const bool hasSection = isIsolated && container_.version >= LazyRegions;
    EntryReader section(decoding_, hasSection ? readSection(reader, container_.file).bytes : std::string_view());
    for (Region* region : op.regions()) readRegion(hasSection ? section : reader, *region, frame);
    if (!hasSection) return;
    finishSection(section);
    if (!section.isDone()) reader.fail();
  }

  OpKind& kindAt(size_t index) {
    OpKind& kind = kinds_[index];
    if (kind.name) return kind;
    const Container::OpName& written = container_.opNames[index];
    kind.name = &context_.operationName(concat(written.dialect, written.name.empty() ? "" : ".", written.name));
    decoding_.spend(kind.name->text.size());
    kind.encoding = decoding_.encodingOf(written.dialect);
    if (kind.encoding && kind.encoding->finish) toFinish_.insert(kind.encoding);
    return kind;
  }

  /// One that cannot be decoded has been noted.
  Location readLocation(EntryReader& reader) const {
    const auto location = reader.read<Attribute>().dyn_cast_or_null<LocationAttr>();
    return {location ? location : unknown_};
  }

  void readAttributes(EntryReader& reader) {
    const auto written = reader.read<Attribute>();
    state_.attributes = written.dyn_cast_or_null<DictionaryAttr>();
    if (!state_.attributes) return state_.setAttribute(context_, kUnread, written);
    for (const auto& [old, current] : {std::pair{"operand_segment_sizes", OpDefinition::kOperandSegmentSizes},
                                       std::pair{"result_segment_sizes", OpDefinition::kResultSegmentSizes}}) {
      const Attribute sizes = state_.name->findAttribute(current) ? state_.attributes.lookup(old) : Attribute();
      if (sizes) state_.attributes = state_.attributes.with(old, {}).with(current, sizes);
    }
  }

  /// False if the op has been marked as lacking them.
  bool readProperties(uint64_t index, size_t nameIndex) {
    const bool isThere = index < container_.properties.size();
    if (isThere) state_.properties = decodeProperties(container_.properties[index], nameIndex);
    if (state_.properties) {
      if (state_.properties == DictionaryAttr::get(context_, {})) state_.properties = {};
      return true;
    }
    if (isThere || !container_.isCutShort) {
      decoding_.omissions().unreadOps.insert(inQuotes(state_.name->text));
    }
    state_.setAttribute(context_, kUnread, StringAttr::get(context_, concat("properties ", index)));
    return false;
  }

  Attribute decodeProperties(std::string_view bytes, size_t nameIndex) {
    OpKind& kind = kinds_[nameIndex];
    if (container_.opNames[nameIndex].wasRegistered) {
      if (!kind.layout) kind.layout.emplace(decoding_, *kind.name);
      return kind.layout->read(decoding_, bytes);
    }
    EntryReader reader(decoding_, bytes);
    const auto properties = reader.read<Attribute>();
    return reader.isDone() && (!kind.name->definition || properties.isa<DictionaryAttr>()) ? properties : Attribute();
  }

  Value* readOperand(EntryReader& reader, const RegionFrame& frame) {
    const size_t index = frame.firstVisible + reader.below(reader.number(), values_.size() - frame.firstVisible);
    if (reader.hasFailed()) return nullptr;
    if (!values_[index]) values_[index] = &Value::createUndefined(NoneType::get(context_));
    return values_[index];
  }

  void define(EntryReader& reader, Value& value, RegionFrame& frame) {
    if (frame.nextValue >= values_.size()) return reader.fail();
    if (Value* usedBefore = std::exchange(values_[frame.nextValue++], &value)) usedBefore->replaceAllUsesWith(value);
  }

  /// They keep the order in which a compiler would meet each value's uses. Text has no place for that.
  static void skipUseListOrders(ByteReader& reader, size_t valueCount) {
    for (size_t values = valueCount > 1 ? reader.count() : 1; values > 0; --values) {
      if (valueCount > 1) reader.number();
      for (uint64_t uses = reader.flagged().value; uses > 0 && !reader.hasFailed(); --uses) reader.number();
    }
  }

  Decoding& decoding_;
  Context& context_;
  const Container& container_;
  /// By the index of the name, and filled in on first use.
  std::vector<OpKind> kinds_;
  HashSet<const DialectEncoding*> toFinish_;
  /// Those of the regions that are being read. One that is neither used nor defined yet is null.
  std::vector<Value*> values_;
  size_t unclaimed_;
  LocationAttr unknown_;
  OperationState state_;
};

}  // namespace

Operation& readOps(Decoding& decoding) { return OpReader(decoding).readFile(); }

}  // namespace irpad::bytecode
