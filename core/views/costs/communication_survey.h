#pragma once

// Who talks to whom, and why, as plain data for the page, the package and the command line.

#include "views/sharding/sharding_picture.h"

namespace irpad {

/// A written sharding. It stands for those that are split like it and flow with it, too.
struct CauseRecord {
  /// The user's name of its value, else the one in the text.
  std::string name;
  /// "[model, *]"
  std::string label;
  uint32_t line = 0;
  TextRange range;
  /// `Value::id`, and an offset that selects that value. Nothing for the sharding of a function's result.
  std::optional<uint32_t> value;
  uint32_t offset = 0;
};

struct ExchangeRecord {
  /// As HLO spells it.
  std::string kind;
  bool predicted = false;
  /// True for a prediction that comes of shardings which disagree: any but an all-reduce.
  bool isResharding = false;
  uint32_t line = 0;
  /// The name of its op.
  TextRange range;
  /// Of its results on one device, each time that it runs.
  std::optional<double> bytes;
  /// In one run of the program. A loop whose trips are not known counts as one trip.
  double times = 1;
  bool areTimesKnown = true;
  std::vector<std::string> axes;
  /// Indices into `CommunicationSurvey::causes`.
  std::vector<uint32_t> causes;
  /// The tensor that is sent.
  std::string subject;
  /// The part of the model that its op is in, by the op's name scope. May be empty.
  std::string layer;
  /// Why it is needed.
  std::string sentence;
};

struct CommunicationSurvey {
  std::vector<ExchangeRecord> exchanges;
  std::vector<CauseRecord> causes;
  /// What no total includes, a sentence each.
  std::vector<std::string> omissions;
};

/// False if the text plainly has no sharding and no collective. It takes far less time than the survey.
bool mayCommunicate(Document& document);
CommunicationSurvey surveyCommunication(Document& document);
/// Its `omissions` alone.
std::vector<std::string> communicationOmissionsOf(Document& document);

struct ExchangePictures {
  std::optional<ShardingPicture> before;
  std::optional<ShardingPicture> after;
  /// "Groups: 0, 4 · 1, 5". Empty unless it is written, and lists its devices.
  std::string devices;
};

/// Of `exchanges[index]`.
ExchangePictures drawExchange(Document& document, uint32_t index);

/// An argument of the program whose sharding is written.
struct InputSharding {
  std::string name;
  std::string label;
  std::string notation;
  /// True if it goes with an earlier one, as the state of an optimiser goes with its parameter.
  bool isCompanion = false;
};

std::vector<InputSharding> listInputShardings(Document& document);

}  // namespace irpad
