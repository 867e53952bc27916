#include "emulator/programs/spinner.h"

#include <cstdint>
#include <fstream>
#include <stdexcept>

#include "emulator/programs/sandbox/process_table.h"

namespace notspot {

std::optional<Spinner> first_spinner() {
  std::ifstream record{"/sys/module/spend/parameters/spinner"};  // See guest/patches.
  if (!record) throw std::runtime_error{"the guest kernel does not say whether a program spun"};
  std::uint64_t mark = 0;
  if (!(record >> mark)) return std::nullopt;
  Spinner spinner{.job = job_marked(mark)};
  std::getline(record.ignore(), spinner.hostname);
  return spinner;
}

}  // namespace notspot
