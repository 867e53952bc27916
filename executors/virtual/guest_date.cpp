#include "executors/virtual/guest_date.h"

#include <fmt/chrono.h>

#include "base/system/files.h"
#include "model/keys/clock_keys.h"
#include "results/folder_layout.h"

namespace notspot {

Duration date_for_new_guests() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::ceil<std::chrono::minutes>(now);
}

std::optional<Duration> saved_guest_date(const std::filesystem::path& results) {
  const std::filesystem::path file = results / guest_file;
  if (!exists(file)) return std::nullopt;
  const YamlEntry whole{"guest", {file}, parse_yaml(read_text_file(file), file)};
  const std::optional<Duration> date = read_guest(whole).date;
  if (!date) throw InputError{{file}, "this file has lost its 'date'"};
  return date;
}

void save_guest_date(const std::filesystem::path& results, Duration date) {
  const std::time_t seconds = std::chrono::floor<std::chrono::seconds>(date).count();
  create_directories(results);
  write_file_atomically(results / guest_file,
                        fmt::format("{{\"date\": \"{:%FT%TZ}\"}}\n", fmt::gmtime(seconds)));
}

}  // namespace notspot
