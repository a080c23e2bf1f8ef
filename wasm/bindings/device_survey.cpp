#include "document/device_survey.h"

#include "bind.h"
#include "document/device_moves.h"

namespace irpad {
namespace {

void bindSurvey() {
  Record<Scenario>()
      .field("place", &Scenario::place)
      .field("devices", &Scenario::devices)
      .field("soft", &Scenario::soft)
      .field("cpuOnly", &Scenario::cpuOnly);
  Record<Mention>()
      .field("label", &Mention::label)
      .field("kind", &Mention::kind)
      .field("line", &Mention::line)
      .field("from", &Mention::from)
      .field("to", &Mention::to);
  Record<Volume>().field("bytes", &Volume::bytes).field("sized", &Volume::sized).field("unsized", &Volume::unsized);
  Record<SurveyedDevice>()
      .field("name", &SurveyedDevice::name)
      .field("label", &SurveyedDevice::label)
      .field("color", &SurveyedDevice::color)
      .field("path", &SurveyedDevice::path)
      .field("ops", &SurveyedDevice::ops)
      .field("tensors", &SurveyedDevice::tensors);
  Record<TransferRecord>()
      .field("from", &TransferRecord::from)
      .field("to", &TransferRecord::to)
      .field("edges", &TransferRecord::edges)
      .field("controlEdges", &TransferRecord::controlEdges)
      .field("tensors", &TransferRecord::tensors);
  Record<Outcome>()
      .field("requested", &Outcome::requested)
      .field("device", &Outcome::device)
      .field("differs", &Outcome::differs)
      .field("count", &Outcome::count)
      .field("ops", &Outcome::ops);
  Record<ClusterRecord>()
      .field("name", &ClusterRecord::name)
      .field("replicas", &ClusterRecord::replicas)
      .field("compiledCount", &ClusterRecord::compiledCount)
      .field("compiled", &ClusterRecord::compiled)
      .field("outsideCount", &ClusterRecord::outsideCount)
      .field("outside", &ClusterRecord::outside);
  Record<DeviceSurvey>()
      .field("placerCaveat", &DeviceSurvey::placerCaveat)
      .field("isPlaced", &DeviceSurvey::isPlaced)
      .field("devices", &DeviceSurvey::devices)
      .field("opsWithoutDevice", &DeviceSurvey::opsWithoutDevice)
      .field("movedOps", &DeviceSurvey::movedOps)
      .field("transfers", &DeviceSurvey::transfers)
      .field("outcomes", &DeviceSurvey::outcomes)
      .field("clusters", &DeviceSurvey::clusters)
      .field("faultCount", &DeviceSurvey::faultCount)
      .field("faults", &DeviceSurvey::faults)
      .field("kinds", &DeviceSurvey::kinds);
  Record<CrossingRecord>()
      .field("producer", &CrossingRecord::producer)
      .field("user", &CrossingRecord::user)
      .field("isControl", &CrossingRecord::isControl)
      .field("bytes", &CrossingRecord::bytes);
  Record<TransferDetail>().field("edges", &TransferDetail::edges).field("uses", &TransferDetail::uses);
  bindFunction("surveyDevices", &surveyDevices);
  bindFunction("opsOnDevice", &opsOnDevice);
  bindFunction("transferDetail", &transferDetail);
}

void bindReasons() {
  Record<StepRecord>()
      .field("subject", &StepRecord::subject)
      .field("text", &StepRecord::text)
      .field("object", &StepRecord::object)
      .field("device", &StepRecord::device);
  Record<MendRecord>()
      .field("op", &MendRecord::op)
      .field("index", &MendRecord::index)
      .field("device", &MendRecord::device);
  Record<FaultRecord>()
      .field("code", &FaultRecord::code)
      .field("message", &FaultRecord::message)
      .field("culprit", &FaultRecord::culprit)
      .field("steps", &FaultRecord::steps)
      .field("mends", &FaultRecord::mends)
      .field("softPlacementHelps", &FaultRecord::softPlacementHelps)
      .field("missingDevice", &FaultRecord::missingDevice);
  Record<DeviceReason>()
      .field("subject", &DeviceReason::subject)
      .field("device", &DeviceReason::device)
      .field("otherwiseWritten", &DeviceReason::otherwiseWritten)
      .field("steps", &DeviceReason::steps);
  bindFunction("deviceReason", &deviceReason);
  bindFunction("findOps", &findOps);
}

void bindMoves() {
  bindEnum<MoveScope::Kind>({"op", "selection", "nameScope", "region"});
  Record<MoveScope>().field("kind", &MoveScope::kind).field("name", &MoveScope::name).field("ops", &MoveScope::ops);
  bindFunction("moveScopes", &moveScopes);
  bindFunction("moveScope", &moveScope);
  bindFunction("moveOp", &moveOp);
}

}  // namespace

EMSCRIPTEN_BINDINGS(device_survey) {
  bindSurvey();
  bindReasons();
  bindMoves();
}

}  // namespace irpad
