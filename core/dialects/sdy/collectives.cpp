#include "dialects/sdy/collectives.h"

#include "dialects/sdy/checks.h"
#include "formats/mlir/short_forms.h"
#include "ops/interfaces/collective.h"
#include "ops/interfaces/execution.h"
#include "support/sort.h"

namespace irpad::sdy {
namespace {

constexpr Constraint kAxisList = constraints::stripped<AxisListAttr>("a '#sdy<axis_ref_list{…}>'");
constexpr Constraint kAxisLists = constraints::stripped<AxisListsAttr>("a '#sdy<list_of_axis_ref_lists[…]>'");
constexpr Constraint kMoves = constraints::stripped<MovesAttr>("a '#sdy<all_to_all_param_list[…]>'");

/// Works out the sharding that a collective makes of its operand's, and holds its `out_sharding` to that.
class CollectiveVerifier {
 public:
  using Check = bool (CollectiveVerifier::*)();
  /// What it takes of the operand's sharding.
  enum class Needs : uint8_t { SameMeshIfAny, SameMesh, SameAxes };

  CollectiveVerifier(OpVerifier& verifier, const Operation& op)
      : verifier_(verifier), op_(op), key_(op.definition()->attributes.front().name) {}

  bool verify(Needs needs, Check check) { return readResult() && readOperand(needs) && (this->*check)(); }

  bool gather() { return readAxesByDimension() && takeAxes() && compareDimensions(); }

  bool slice() {
    if (!readAxesByDimension()) return false;
    for (size_t dimension = 0; dimension < given_.size(); ++dimension) addAxes(dimension, given_[dimension]);
    return compareDimensions();
  }

  bool allToAll() {
    const auto moves = op_.attribute<MovesAttr>(key_).items();
    if (moves.empty()) return fault() << "must move at least one axis";
    std::vector<bool> isUsed(expected_.dimensions.size());
    for (int64_t before = -1; const MoveAttr move : moves) {
      if (!readAxes(move.axes(), false)) return false;
      for (const int64_t dimension : {move.from(), move.to()}) {
        if (dimension < 0 || dimension >= std::ssize(isUsed)) {
          return fault() << "names dimension " << dimension << ", which " << op_.result(0).type() << " lacks";
        }
        if (isUsed[dimension]) return fault() << "names dimension " << dimension << " twice";
        isUsed[dimension] = true;
      }
      if (move.from() < std::exchange(before, move.from())) {
        return fault() << "must list its moves in the order of the dimensions that they leave";
      }
    }
    for (size_t index = 0; index < moves.size(); ++index) {
      if (!takeAxes(moves[index].from(), given_[index])) return false;
      addAxes(moves[index].to(), given_[index]);
    }
    return compareDimensions();
  }

  bool permute() {
    for (size_t dimension = 0; dimension < result_.dimensions.size(); ++dimension) {
      if (result_.tileCount(dimension) == expected_.tileCount(dimension)) continue;
      return faultInResult() << "can only hand tiles to other devices, but dimension " << dimension << " goes from "
                             << counted(expected_.tileCount(dimension), "tile") << " to "
                             << result_.tileCount(dimension);
    }
    return true;
  }

  bool allReduce() {
    if (operand_ && operand_.mesh() != written_.mesh())
      return faultInResult() << "must name the mesh as its operand does";
    if (!compareDimensions() || !readAxes(op_.attribute<AxisListAttr>(key_).items(), true)) return false;
    return leavesAlone(splitting(), "splits the operand") &&
           leavesAlone(expected_.replicated, "is replicated in the operand") &&
           leavesAlone(unreduced(result_), "stays unreduced");
  }

  bool shardedToUnreduced() { return gather() && compareUnreduced(); }

  bool replicatedToUnreduced() {
    if (!readAxes(op_.attribute<AxisListAttr>(key_).items(), true) || !compareDimensions()) return false;
    if (result_.dimensions != expected_.dimensions) {
      return faultInResult() << "must keep the dimensions just as its operand's sharding has them";
    }
    if (given_.front().empty()) return fault() << "needs at least one axis";
    return leavesAlone(splitting(), "splits the operand") &&
           leavesAlone(unreduced(expected_), "is unreduced already") && compareUnreduced();
  }

 private:
  Report fault() { return verifier_.error("sharding-collective"_code, op_, key_); }
  Report faultInResult() { return verifier_.error("sharding-collective"_code, op_, kOutSharding); }

  std::string spell(std::span<const AxisRef> axes) const {
    std::string text;
    Printer printer(text, 200);
    const std::vector<AxisRefAttr> refs = toAttributes(op_.context(), *result_.mesh, axes);
    writeItems(printer, "{", AxisRefs(refs), "}");
    return text;
  }

  static Axes unreduced(const Sharding& sharding) {
    Axes axes;
    for (const Sharding::Partial& term : sharding.partial) axes.push_back(term.axis);
    return axes;
  }

  Axes splitting() const {
    Axes axes;
    for (const Sharding::Dimension& each : expected_.dimensions)
      axes.insert(axes.end(), each.axes.begin(), each.axes.end());
    return axes;
  }

  bool readResult() {
    written_ = op_.attribute<ShardingAttr>(kOutSharding);
    mesh_ = findMesh(written_, op_, verifier_.symbols());
    if (!ShardingVerifier(verifier_, op_).verifyOne(siteOn(op_, kOutSharding), op_.result(0).type()) || !mesh_)
      return false;
    result_ = toSharding(written_, mesh_, std::make_shared<const Mesh>(toMesh(mesh_)));
    return true;
  }

  /// False in silence if the operand's sharding cannot be known, or has a fault of its own.
  bool readOperand(Needs needs) {
    const Value& value = op_.operand(0);
    const ShardingSite site = siteSeenByUsers(value);
    const auto faultInOperand = [&] {
      return verifier_.error("sharding-collective"_code, op_, rangeOf(op_.operands()[0]));
    };
    operand_ = site.sharding();
    if (!operand_) {
      const Operation* owner = value.ownerBlock() ? value.ownerBlock()->parentOp() : value.definingOp();
      if (site || !owner || owner->isBroken() || sourceOf(*owner).isLoose) return false;
      expected_ = {result_.mesh, std::vector<Sharding::Dimension>(result_.dimensions.size())};
      return needs == Needs::SameMeshIfAny || faultInOperand() << "needs an operand whose sharding is written";
    }
    const MeshAttr mesh = findMesh(operand_, *site.op, verifier_.symbols());
    if (!mesh || !checkAxes(operand_, mesh, kIgnorePaths) || !checkType(operand_, mesh, value.type(), kIgnorePaths))
      return false;
    const bool hasSameAxes = toMesh(mesh).axes == result_.mesh->axes;
    if (needs == Needs::SameAxes ? !hasSameAxes : mesh != mesh_) {
      return faultInResult() << "must stay on " << (needs == Needs::SameAxes ? "the axes of " : "")
                             << "its operand's mesh, " << mesh;
    }
    if (needs == Needs::SameAxes && mesh == mesh_ && operand_.mesh() != written_.mesh()) {
      return faultInResult() << "may name another mesh than its operand's only to put the devices in another order";
    }
    expected_ = toSharding(operand_, mesh, result_.mesh);
    // The argument of a manual computation has been cut along the manual axes already.
    const auto isManual = [&](AxisRef axis) { return findManualOwner(op_, mesh.axisNames()[axis.axis]) != nullptr; };
    for (Sharding::Dimension& dimension : expected_.dimensions) std::erase_if(dimension.axes, isManual);
    std::erase_if(expected_.partial, [&](Sharding::Partial term) { return isManual(term.axis); });
    return expected_.dimensions.size() == result_.dimensions.size();
  }

  /// Appends a list to `given_`. A set must be in the order of the mesh.
  bool readAxes(AxisRefs axes, bool isSet) {
    const auto report = [&](Code code) { return verifier_.errorAt(code, op_, sourceOf(op_).find(key_).value); };
    Axes& refs = given_.emplace_back();
    for (size_t index = 0; index < axes.size(); ++index) {
      if (!checkAxisIsInMesh(axes[index], mesh_, report) ||
          (index > 0 && !checkNeighbours(axes[index - 1], axes[index], mesh_, isSet, report))) {
        return false;
      }
      refs.push_back(resolveAxis(axes[index], mesh_));
      if (!checkUnused(axes[index], refs.back(), used_, report)) return false;
    }
    return true;
  }

  bool readAxesByDimension() {
    const auto lists = op_.attribute<AxisListsAttr>(key_).items();
    if (!std::all_of(lists.begin(), lists.end(), [&](AxisListAttr list) { return readAxes(list.items(), false); }))
      return false;
    return lists.size() == result_.dimensions.size() || verifier_.error("sharding-rank"_code, op_, key_)
                                                            << "lists axes for "
                                                            << counted(std::ssize(lists), "dimension")
                                                            << ", but its result has " << result_.dimensions.size();
  }

  void addAxes(size_t dimension, const Axes& axes) {
    for (const AxisRef axis : axes) appendAxis(expected_.dimensions[dimension].axes, axis);
  }

  /// Only the axes that cut last can be taken away, as each of the others cuts the pieces that they work on.
  bool takeAxes(size_t dimension, const Axes& axes) {
    Axes left = expected_.dimensions[dimension].axes;
    for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
      if (left.empty() || !axis->isSuffixOf(left.back())) {
        return fault() << "can take from dimension " << dimension << " only the last of its axes "
                       << spell(expected_.dimensions[dimension].axes) << ", not " << spell(axes);
      }
      left.back().size /= axis->size;
      if (left.back().size == 1) left.pop_back();
    }
    expected_.dimensions[dimension].axes = std::move(left);
    return true;
  }

  bool takeAxes() {
    for (size_t dimension = 0; dimension < given_.size(); ++dimension) {
      if (!takeAxes(dimension, given_[dimension])) return false;
    }
    return true;
  }

  bool leavesAlone(const Axes& others, std::string_view why) {
    for (const AxisRef axis : given_.front()) {
      if (std::none_of(others.begin(), others.end(), [&](AxisRef other) { return other.overlaps(axis); })) continue;
      return fault() << "cannot work along " << inQuotes(result_.mesh->nameOf(axis)) << ", which " << why;
    }
    return true;
  }

  bool compareDimensions() {
    for (size_t dimension = 0; dimension < result_.dimensions.size(); ++dimension) {
      const Axes& expected = expected_.dimensions[dimension].axes;
      if (expected == result_.dimensions[dimension].axes) continue;
      const SourceRange place =
          AttributePlaces(verifier_.text())
              .nearest(sourceOf(op_).find(kOutSharding).value, std::array{kDimensionsItem, dimension});
      const Report report = verifier_.error("sharding-collective"_code, op_, place)
                            << "leaves dimension " << dimension << " split over " << spell(expected)
                            << ", but its result is said to have " << spell(result_.dimensions[dimension].axes);
      return place.of(verifier_.text()).starts_with('{')
                 ? report.fix(concat("Write ", spell(expected)), place, spell(expected))
                 : report;
    }
    return true;
  }

  bool compareUnreduced() {
    Axes all = unreduced(expected_);
    for (const Axes& axes : given_) all.insert(all.end(), axes.begin(), axes.end());
    stableSort(all.begin(), all.end());
    Axes expected;
    for (const AxisRef axis : all) appendAxis(expected, axis);
    return expected == unreduced(result_) || faultInResult() << "leaves " << spell(expected)
                                                             << " unreduced, but its result is said to have "
                                                             << spell(unreduced(result_));
  }

  OpVerifier& verifier_;
  const Operation& op_;
  /// Of the attribute that has its axes.
  std::string_view key_;
  MeshAttr mesh_;
  ShardingAttr written_;
  /// Null if none is written.
  ShardingAttr operand_;
  Sharding result_;
  /// The operand's sharding at first.
  Sharding expected_;
  /// The op's lists of axes, and all the axes in them.
  std::vector<Axes> given_;
  Axes used_;
};

using Needs = CollectiveVerifier::Needs;

template <Needs Operand, CollectiveVerifier::Check Check>
void verifyCollective(OpVerifier& verifier, const Operation& op) {
  CollectiveVerifier(verifier, op).verify(Operand, Check);
}

struct CollectiveRow {
  std::string_view name;
  std::string_view summary;
  /// No name, for an op that has no axes.
  AttributeDefinition axes;
  std::string_view syntax;
  OpCheck verify;
  /// As HLO spells it. Empty if the op sends nothing.
  std::string_view kind = {};
};

constexpr CollectiveRow kCollectiveOps[] = {
    {"sdy.all_gather",
     "Joins the tiles along some axes, so that they no longer split the tensor.",
     {"gathering_axes", &kAxisLists},
     "$gathering_axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
     verifyCollective<Needs::SameMesh, &CollectiveVerifier::gather>,
     "all-gather"},
    {"sdy.all_slice",
     "Splits the tensor along more axes. Each device drops what it no longer needs, and nothing is sent.",
     {"slicing_axes", &kAxisLists},
     "$slicing_axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
     verifyCollective<Needs::SameMeshIfAny, &CollectiveVerifier::slice>},
    {"sdy.all_to_all",
     "Moves axes from one dimension to another, by an exchange among the devices along them.",
     {"params", &kMoves},
     "$params $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
     verifyCollective<Needs::SameMesh, &CollectiveVerifier::allToAll>,
     "all-to-all"},
    {"sdy.collective_permute",
     "Hands each tile, as it is, to another device.",
     {},
     "$tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
     verifyCollective<Needs::SameAxes, &CollectiveVerifier::permute>,
     "collective-permute"},
    {"sdy.all_reduce",
     "Adds up the partial sums along some axes, and gives each device there the total.",
     {"reduction_axes", &kAxisList},
     "$reduction_axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
     verifyCollective<Needs::SameMeshIfAny, &CollectiveVerifier::allReduce>,
     "all-reduce"},
    {"sdy.reduce_scatter",
     "Adds up the partial sums along some axes, and leaves the total split over them.",
     {"reduce_scatter_axes", &kAxisLists},
     "$reduce_scatter_axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
     verifyCollective<Needs::SameMeshIfAny, &CollectiveVerifier::slice>,
     "reduce-scatter"},
    {"sdy.sharded_to_unreduced",
     "Pads each device's tile with zeros along some axes, so that the devices there hold partial sums.",
     {"axes", &kAxisLists},
     "$axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
     verifyCollective<Needs::SameMesh, &CollectiveVerifier::shardedToUnreduced>},
    {"sdy.replicated_to_unreduced",
     "Keeps one copy along some axes and zeros the others, so that the devices there hold partial sums.",
     {"axes", &kAxisList},
     "$axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
     verifyCollective<Needs::SameMesh, &CollectiveVerifier::replicatedToUnreduced>},
};

CollectiveOp describeCollective(const Operation& op) {
  return {std::ranges::find(kCollectiveOps, op.name(), &CollectiveRow::name)->kind};
}

}  // namespace

/// `{` axis,+ `}` `:` dimension `->` dimension
MoveAttr MoveAttr::readStripped(Parser& parser) {
  std::vector<AxisRefAttr> axes;
  if (!readSomeItems(parser, TokenKind::LBrace, axes, TokenKind::RBrace)) return {};
  const auto from = parser.parseToken(TokenKind::Colon) ? parser.parseInteger() : std::nullopt;
  const auto to = from && parser.parseToken(TokenKind::Arrow) ? parser.parseInteger() : std::nullopt;
  return to ? get(parser.context(), axes, *from, *to) : MoveAttr();
}

void MoveAttr::writeStripped(Printer& printer) const {
  writeItems(printer, "{", axes(), "}: ");
  printer << from() << "->" << to();
}

void MoveAttr::write(Printer& printer) const { writeStripped(printer << mnemonicOf(kName)); }

void defineCollectives(FunctionRef<void(OpDefinition)> add) {
  for (const CollectiveRow& op : kCollectiveOps) {
    std::vector<AttributeDefinition> attributes{{kOutSharding, &kShardingConstraint}};
    if (!op.axes.name.empty()) attributes.insert(attributes.begin(), op.axes);
    add({
        .name = op.name,
        .summary = op.summary,
        .operands = {{.name = "tensor", .typeFrom = "result"}},
        .results = {{"result", &kShaped}},
        .attributes = std::move(attributes),
        .syntax = op.syntax,
        .verify = op.verify,
        // Its values are whole tensors, however they are split.
        .execute = handOn,
        .collective = op.kind.empty() ? nullptr : describeCollective,
    });
  }
}

}  // namespace irpad::sdy
