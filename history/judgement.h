// What the checks make of a history.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "history/event.h"
#include "model/expectations.h"

namespace notspot {

// In rising order of precedence: a run's verdict is the greatest that any check gave.
enum class Verdict { none, pass, inconc, fail, error };

std::string_view to_string(Verdict verdict);
std::optional<Verdict> verdict_named(std::string_view name);

// One thing that went wrong, or that could not be decided.
struct Problem {
  std::string device;
  Duration from{};
  Duration to{};
  std::string message;                // In a user's words, with times.
  std::vector<std::size_t> evidence;  // Positions in the history, from 0.
};

struct Finding {
  Check check{};
  Verdict verdict = Verdict::none;
  std::string summary;            // One sentence, whatever the verdict.
  std::vector<Problem> problems;  // The first few, in time order.
};

// How running the trial again could settle a verdict of `inconc`.
enum class Rerun { no, with_less_beside, at_real_speed };

// What a judgement's remark is about.
enum class Cause {
  none,
  crash,        // Of a program.
  never_ready,  // A program, after its restart.
  lag,
  speed,     // The run was sped up.
  testcase,  // The trial gave its own verdict, and no check did.
  other,
};

// Something in a run that a pass does not vouch for.
struct Caveat {
  enum class Kind {
    excused,   // By a limit that the scenario states.
    unjudged,  // It could not be decided.
    unread,    // It was reported, and nothing could read it.
  };
  Kind kind = Kind::unjudged;
  std::string name;       // For scripts, such as "readings-lost-unjudged".
  std::size_t count = 1;  // How many readings, lines or devices.
  // A clause to follow "in 3 runs, ". It leaves out the count, since equal ones are added up.
  std::string message;
  std::string remedy;
  bool operator==(const Caveat&) const = default;
};

struct Judgement {
  Verdict verdict = Verdict::none;
  std::vector<Finding> findings;  // One for each check that is not off.
  // Such as "peak-backlog" or "time-to-notice". Times are in seconds.
  std::map<std::string, double> measurements;
  // What bears on the verdict and is no check's: a crash, lag, a run that was sped up. Often empty.
  std::string remark;
  Rerun rerun = Rerun::no;
  bool cut_short = false;  // By a crash or by lag, so it covered nothing for certain.
  Cause cause = Cause::none;
  std::string culprit;  // The program that the cause names, as "sensor on truck".
  std::vector<Caveat> caveats;
};

// A pure function of its arguments. Throws InputError for events that parse_history would refuse.
Judgement judge(const History& history, const Expectations& expect);

}  // namespace notspot
