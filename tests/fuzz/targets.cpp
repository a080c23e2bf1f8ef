// libFuzzer targets, one for each reader: `fuzzer --target=NAME CORPUS`. scripts/fuzz.mjs gives them their seeds.

#include <cstdio>
#include <cstdlib>
#include <random>

#include "dialects/bytecode/all_encodings.h"
#include "document/document.h"
#include "document/skipped_text.h"
#include "ide/completion.h"
#include "ide/defined_dialects.h"
#include "ide/edits/attribute_edits.h"
#include "ide/hover.h"
#include "ide/navigation.h"
#include "interpreter/interpreter.h"
#include "interpreter/recording.h"
#include "lessons/rules.h"
#include "ops/interfaces/device_name.h"
#include "views/attributes/attribute_details.h"
#include "views/attributes/attribute_tables.h"
#include "views/devices/device_moves.h"
#include "views/devices/device_reasons.h"
#include "views/devices/device_survey.h"
#include "views/graph/graph.h"
#include "views/graph/graph_search.h"
#include "views/inspector/inspection.h"
#include "views/pictures/op_picture.h"
#include "views/sharding/sharding_queries.h"
#include "views/steps/comparison.h"
#include "views/steps/log_steps.h"
#include "views/steps/pass_steps.h"
#include "views/steps/pipeline_outline.h"
#include "views/steps/syntaxes.h"

namespace irpad {
namespace {

void require(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "broken rule: %s\n", rule);
  std::abort();
}

/// An input of two texts has this line between them.
std::pair<std::string, std::string> twoTexts(std::string_view input) {
  constexpr std::string_view kBetween = "\n=====\n";
  const size_t at = input.find(kBetween);
  if (at == std::string_view::npos) return {std::string(input), ""};
  return {std::string(input.substr(0, at)), std::string(input.substr(at + kBetween.size()))};
}

/// Where the user is in a document.
struct Place {
  uint32_t offset;
  uint32_t op;
  bool flag;
};

constexpr uint32_t kRows = 20;

/// What the page's views and the passes do with a document that has been read.
constexpr void (*kUses[])(Document&, Place) = {
    [](Document& document, Place at) {
      graphView(document, {.depth = at.flag ? 2U : 0U, .middle = at.op});
      graphPathTo(document, {}, at.offset);
      searchGraph(document, "a", DeviceMode::Effective, 0, kRows);
    },
    [](Document& document, Place at) {
      inspect(document, at.offset, kRows);
      opPicture(document, at.op, {static_cast<double>(at.offset), 1});
      at.flag ? setAttribute(document, at.op, "device", "\"/cpu:0\"") : removeAttribute(document, at.op, "value");
    },
    [](Document& document, Place at) {
      hoverAt(document, at.offset);
      completionsAt(document, at.offset);
      renameAt(document, at.offset, "renamed");
    },
    [](Document& document, Place at) {
      surveyDevices(document, {.place = at.flag}, kRows);
      deviceReason(document, {.place = at.flag}, at.offset);
      moveOp(document, at.op, "/gpu:1");
    },
    [](Document& document, Place at) {
      surveyShardings(document, "", kRows);
      shardingAt(document, at.offset, {});
    },
    [](Document& document, Place at) {
      uniquingTable(document, {}, {.count = kRows});
      attributeDetails(document, {.cursor = at.offset});
      opTable(document, {.count = kRows});
    },
    [](Document& document, Place) {
      foldableRanges(document);
      skippedRanges(document);
      definitionsOf(document);
      showAsMlir(document);
    },
    [](Document& document, Place) { document.run("fold-constants,cse,dce,symbol-dce,strip-debuginfo")->print({}); },
    [](Document& document, Place at) {
      document
          .run(at.flag ? "tf-place{devices=/cpu:0,/gpu:0 soft}"
                       : "dtensor-sparse-tensor-to-dense-tensor,dtensor-sparse-expansion")
          ->print({});
    },
    [](Document& document, Place at) {
      const auto lowered =
          document.run(at.flag ? "stablehlo-legalize-to-linalg,convert-elementwise-to-linalg,"
                                 "linalg-fuse-elementwise-ops,one-shot-bufferize,convert-linalg-to-loops"
                               : "inline,sccp,affine-loop-tile,affine-loop-unroll,lower-affine,"
                                 "loop-invariant-code-motion,convert-scf-to-cf,canonicalize");
      lowered->print({});
    },
    [](Document& document, Place at) {
      if (document.summary().errors > 0) return;
      for (const Operation* entry : entriesOf(document.module())) {
        Recording recording;
        const std::vector<std::string> samples(argumentTypesOf(*entry).size());
        runFunction(*entry, samples, {.steps = 2000, .bytes = 1 << 20}, at.flag ? &recording : nullptr);
      }
    },
};

/// Set by `--every-use`, so that a past finding does not depend on which use its hash picks today.
bool triesEveryUse = false;

/// Goes on from reading to printing and to one of the uses, which the text's hash picks.
void exercise(const std::string& text, const DocumentOptions& options) {
  Document document(text, options);
  for (const DiagnosticRecord& diagnostic : document.diagnostics()) {
    require(diagnostic.from <= diagnostic.to, "a diagnostic ends after it begins");
  }
  document.operations();
  document.summary();

  std::minstd_rand random(std::hash<std::string>()(text + options.irdl));
  const auto below = [&](size_t bound) { return static_cast<uint32_t>(random() % bound); };
  document.print({.generic = below(2) == 0, .locations = below(2) == 0});
  const uint32_t length = document.source().toUtf16(document.source().text().size());
  const Place place{below(length + 1), below(document.ops().size()), below(2) == 0};
  const uint32_t picked = below(std::size(kUses));
  for (uint32_t use = 0; use < std::size(kUses); ++use) {
    if (use == picked || triesEveryUse) kUses[use](document, place);
  }
}

void fuzzDeviceName(std::string_view input) {
  const std::optional<DeviceName> name = DeviceName::parse(input);
  if (!name) return;
  // As in TensorFlow, a number wraps to 32 bits, and one that comes out negative has no spelling.
  const bool hasWrapped = name->replica.value_or(0) < 0 || name->task.value_or(0) < 0 || name->index.value_or(0) < 0;
  require(hasWrapped || DeviceName::parse(name->str()) == name, "a device's name reads back as itself");
}

/// The first text is tried as a pipeline, and as a lesson's rule, which can hold one.
void fuzzPipeline(std::string_view input) {
  const auto [request, text] = twoTexts(input);
  Document document(text);
  outlinePipeline(document, request);
  stepThroughPasses(document, request, {});
  checkRule(document, request, "cse", std::string(document.source().text()));
}

void fuzzIrdl(std::string_view input) {
  const auto [text, irdl] = twoTexts(input);
  exercise(text, {.irdl = irdl});
}

/// The first line is `KIND DEVICES SIZE…`, then come the sharding and its mesh.
void fuzzSharding(std::string_view input) {
  const size_t lineEnd = std::min(input.find('\n'), input.size());
  const std::string head(input.substr(0, lineEnd));
  const auto [sharding, mesh] = twoTexts(input.substr(std::min(lineEnd + 1, input.size())));
  const std::string kind = head.substr(0, head.find(' '));
  constexpr long long kLargestExactDouble = 1LL << 53;
  std::vector<int64_t> numbers;
  for (size_t at = head.find(' '); at != std::string::npos; at = head.find(' ', at + 1)) {
    numbers.push_back(std::clamp(std::strtoll(head.c_str() + at, nullptr, 10), 0LL, kLargestExactDouble));
  }
  if (!numbers.empty()) listTiles({kind, sharding, {numbers.begin() + 1, numbers.end()}, mesh, numbers.front()});
}

void fuzzLog(std::string_view input) {
  logSteps(std::string(input), true);
  const auto [first, second] = twoTexts(input);
  Document before(first);
  Document after(second);
  findChanges(before, after);
  diffTexts(before, after);
}

void fuzzBytecode(std::string_view input) {
  const bytecode::DecodedFile file = decodeBytecode(input);
  require(file.text.empty() != file.cause.empty(), "a file gives a text or a cause");
  require(file.isWhole || !file.cause.empty() || !file.notes.empty(), "what is missing is noted");
}

using Target = void (*)(std::string_view input);

constexpr std::pair<std::string_view, Target> kTargets[] = {
    {"strict", [](std::string_view input) { exercise(std::string(input), {.strict = true, .syntax = "mlir"}); }},
    {"loose", [](std::string_view input) { exercise(std::string(input), {}); }},
    {"pir", [](std::string_view input) { exercise(std::string(input), {.syntax = "pir"}); }},
    {"hlo", [](std::string_view input) { exercise(std::string(input), {.syntax = "hlo"}); }},
    {"device-name", fuzzDeviceName},
    {"sharding", fuzzSharding},
    {"log", fuzzLog},
    {"pipeline", fuzzPipeline},
    {"irdl", fuzzIrdl},
    {"bytecode", fuzzBytecode},
};

Target chosen = nullptr;

}  // namespace
}  // namespace irpad

// NOLINTBEGIN(readability-identifier-naming): libFuzzer dictates these names.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const std::string_view argument : std::span(*arguments, *count)) {
    irpad::triesEveryUse |= argument == "--every-use";
    for (const auto& [name, target] : irpad::kTargets) {
      if (argument == "--target=" + std::string(name)) irpad::chosen = target;
    }
  }
  irpad::require(irpad::chosen != nullptr, "--target= names a target");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  irpad::chosen({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
