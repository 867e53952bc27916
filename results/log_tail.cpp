#include "results/log_tail.h"

#include <fcntl.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "results/record_json.h"

namespace notspot {

std::filesystem::path tail_of(const std::filesystem::path& log) { return log.string() + "-tail"; }

TailWriter::TailWriter(const std::filesystem::path& log)
    : failure_{"cannot write " + tail_of(log).string()},
      file_{open(tail_of(log).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666),
            failure_} {}

void TailWriter::append(const Record& record) {
  // Closing a copy makes NFS send the line, and report a full disk.
  if (!file_.write_all(encode_record(record) + "\n") || close(dup(file_.get())) != 0)
    throw std::system_error{errno, std::generic_category(), failure_};
}

std::vector<Record> read_tail(const std::filesystem::path& log) {
  std::vector<Record> records;
  std::ifstream file{tail_of(log), std::ios::binary};
  if (!file && errno != ENOENT)
    throw std::system_error{errno, std::generic_category(), "cannot read " + tail_of(log).string()};
  for (std::string line; std::getline(file, line) && !file.eof() && nlohmann::json::accept(line);)
    records.push_back(decode_record(line));
  return records;
}

}  // namespace notspot
