#include <algorithm>

#include "builtin/elements.h"
#include "dialects/dtensor/sparse_passes.h"
#include "dialects/dtensor/sparse_values.h"
#include "ops/function.h"
#include "source/source_map.h"

namespace irpad::dtensor {
namespace {

constexpr std::string_view kEntryFunction = "tf.entry_function";

constexpr RewritePattern kSplitArgument{"split-sparse-argument",
                                        "Makes a dense tensor from the three components of a sparse argument."};

bool hasZeroConstant(Type element) {
  const auto real = element.dyn_cast<FloatType>();
  return real ? real.format().name == "f32" || real.format().name == "f64"
              : isSignlessInteger(element, 32) || isSignlessInteger(element, 64);
}

/// Gives `body` three more arguments, and has them make up what `argument` was.
void splitArgument(Block& body, BlockArgument& argument, Rewriter& rewriter) {
  const auto type = argument.type().cast<RankedTensorType>();
  Context& context = type.context();
  const auto addTensor = [&](std::initializer_list<int64_t> shape, Type element) {
    return &body.addArgument(RankedTensorType::get(context, shape, element), argument.location);
  };
  Value* indices = addTensor({kDynamic, type.rank()}, IntegerType::get(context, 64));
  Value* denseShape = addTensor({type.rank()}, IntegerType::get(context, 64));
  Value* values = addTensor({kDynamic}, type.elementType());

  rewriter.begin(kSplitArgument, *body.parentOp());
  const Builder builder = rewriter.atStart(body).onBehalfOf(argument);
  Value& zero = buildConstant(builder, RankedTensorType::get(context, {}, type.elementType()),
                              std::string(scalarWidth(type.elementType()) / 8, '\0'));
  Value& whole = builder.value(kSparseToDense, {indices, denseShape, values, &zero}, type);
  rewriter.replace(argument, whole);
}

/// `isSplit` goes by the old positions.
void renameInputs(Operation& main, const std::vector<bool>& isSplit) {
  const auto entry = main.attribute<DictionaryAttr>(kEntryFunction);
  if (!entry || !entry.lookup("inputs").isa<StringAttr>()) return;
  std::string inputs;
  const auto add = [&](std::string_view name) { inputs += concat(inputs.empty() ? "" : ",", name); };
  size_t position = 0;
  for (std::string_view rest = stringValue(entry.lookup("inputs")); !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    if (name.empty()) continue;
    if (position >= isSplit.size() || !isSplit[position]) add(name);
    ++position;
  }
  for (size_t index = 0; index < isSplit.size(); ++index) {
    if (!isSplit[index]) continue;
    for (const char* part : {"indices", "dense_shapes", "values"}) add(concat("op_input_sparse_", part, '_', index));
  }
  main.setAttribute(kEntryFunction, entry.with("inputs", StringAttr::get(main.context(), inputs)));
}

/// Drops the arguments that were split, and brings the type and the arguments' attributes into line with the body.
void updateSignature(Operation& main, const std::vector<bool>& isSplit) {
  Context& context = main.context();
  Block& body = *main.region(0).front();
  const Attribute none = DictionaryAttr::get(context, {});
  std::vector<Attribute> attributes;
  for (size_t index = 0; index < isSplit.size(); ++index) {
    if (!isSplit[index]) attributes.push_back(argumentAttributes(main, index));
  }
  body.eraseArguments([&](const BlockArgument& old) { return old.index() < isSplit.size() && isSplit[old.index()]; });
  attributes.resize(body.arguments().size(), none);
  const bool hasNone = std::count(attributes.begin(), attributes.end(), none) == std::ssize(attributes);
  main.setAttribute(kArgumentAttributes, hasNone ? ArrayAttr() : ArrayAttr::get(context, attributes));
  const auto type = FunctionType::get(context, typesOf(body.arguments()), functionType(main).results());
  main.setAttribute(kFunctionType, TypeAttr::get(context, type));
}

void splitSparseArguments(Operation& root, const PassRun& run) {
  Operation* main = findMain(root);
  if (!main || main->region(0).empty()) {
    run.diagnostics.report(Severity::Note, "sparse-no-main"_code, nameRangeOf(root))
        << "nothing is split: the pass looks only at '@main', and " << inQuotes(root.name())
        << " holds no such function with a body";
    return;
  }
  Block& body = *main->region(0).front();
  std::vector<bool> isSplit(body.arguments().size());
  for (size_t index = 0; index < isSplit.size(); ++index) {
    BlockArgument& argument = body.argument(index);
    const DictionaryAttr attributes = argumentAttributes(*main, index);
    if (!attributes || !attributes.lookup("tf._sparse").isa<BoolAttr>()) continue;
    const auto type = argument.type().dyn_cast<RankedTensorType>();
    if (!type) {
      run.diagnostics.report(Severity::Note, "sparse-argument-type"_code, rangeOf(argument))
          << "this sparse argument is left alone: " << argument.type() << " has no rank to give its indices";
    } else if (!hasZeroConstant(type.elementType())) {
      run.diagnostics.error("sparse-argument-type"_code, rangeOf(argument))
          << "the elements of a sparse argument must be 'f32', 'f64', 'i32' or 'i64', but these are "
          << type.elementType();
    } else {
      splitArgument(body, argument, run.rewriter);
      isSplit[index] = true;
    }
  }
  if (body.arguments().size() == isSplit.size()) return;
  renameInputs(*main, isSplit);
  updateSignature(*main, isSplit);
}

}  // namespace

constinit const Pass kSparseToDensePass{
    "dtensor-sparse-tensor-to-dense-tensor",
    "Splits each sparse argument of @main into indices, shape and values, joined by a tf.SparseToDense.",
    {},
    splitSparseArguments};

}  // namespace irpad::dtensor
