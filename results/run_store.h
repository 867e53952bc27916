// Where a campaign's runs go.
#pragma once

#include "results/folder_layout.h"
#include "results/record.h"

namespace notspot {

class RunStore {
 public:
  virtual ~RunStore() = default;

  // A place for a run that has no number yet.
  virtual RunFiles pending_files() = 0;
  // Logs the record, and takes over the run's files.
  virtual void append(const Record& record, const RunFiles& files) = 0;
  virtual void finish(Ending ending) = 0;
};

}  // namespace notspot
