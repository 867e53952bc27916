#pragma once

#include "cli/command.h"
#include "history/judgement.h"

namespace notspot {

inline ExitStatus exit_status_of(Verdict verdict) {
  if (verdict == Verdict::pass) return ExitStatus::fine;
  return verdict == Verdict::fail ? ExitStatus::failed : ExitStatus::no_verdict;
}

}  // namespace notspot
