#include "views/steps/pipeline_outline.h"

#include "passes/pipeline.h"

namespace irpad {
namespace {

void listWrittenPasses(const Pipeline& pipeline, const SourceText& text, std::vector<WrittenPass>& passes) {
  for (const PipelineStep& step : pipeline) {
    listWrittenPasses(step.nested, text, passes);
    if (!step.pass) continue;
    passes.push_back({std::string(step.pass->name), {text.toUtf16(step.range.begin), text.toUtf16(step.range.end)}});
    for (const PassOptionDefinition& option : step.pass->options) {
      std::vector<std::string>& items = passes.back().options.emplace_back();
      if (option.kind == PassOptionDefinition::Kind::Flag) {
        items.assign(step.options.flag(option.name) ? 1 : 0, "true");
      } else if (step.options.isGiven(option.name)) {
        items = step.options.list(option.name);
      }
    }
  }
}

}  // namespace

PipelineOutline outlinePipeline(Document& document, const std::string& pipeline) {
  const SourceText text(pipeline);
  const std::vector<const Pass*> known = allPasses(dialectsOf(document.context()));
  Diagnostics faults;
  SourceRange fault;
  const std::optional<Pipeline> parsed = parsePipeline(pipeline, known, faults, &fault);
  if (!parsed) {
    return {.fault = faults.all().front().message, .faultRange = {text.toUtf16(fault.begin), text.toUtf16(fault.end)}};
  }

  PipelineOutline outline;
  listWrittenPasses(*parsed, text, outline.passes);
  const size_t end = namesRoot(pipeline, known) ? pipeline.rfind(')') : pipeline.size();
  outline.end = text.toUtf16(text.text().substr(0, end).find_last_not_of(" \t\r\n") + 1);
  return outline;
}

}  // namespace irpad
