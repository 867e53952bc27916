#include "results/batch/journal.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "results/batch/facts_json.h"
#include "results/record_json.h"

namespace notspot {
namespace {

using nlohmann::json;

// Each line is {"sum":"<16 digits>","<kind>":<content>}, where the sum is a digest of all content
// so far. So a line that is torn, damaged or out of place ends what can be trusted.
constexpr std::string_view before_sum = R"({"sum":")";
constexpr std::size_t sum_digits = 16;

std::string journal_line(Seed& digest, std::string_view kind, std::string_view content) {
  digest = derive_seed(derive_seed(digest, kind), content);
  return fmt::format("{}{}\",\"{}\":{}}}\n", before_sum, digest_text(digest), kind, content);
}

std::string compact(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

class JournalLines {
 public:
  explicit JournalLines(const std::filesystem::path& file) : stream_{file, std::ios::binary} {}

  // False at the end of the sound lines.
  bool next() {
    constexpr std::size_t kind_at = before_sum.size() + sum_digits + 3;
    if (!std::getline(stream_, line_) || stream_.eof()) return false;
    const std::string_view line = line_;
    const std::size_t kind_end = line.find("\":", kind_at);
    if (kind_end == std::string_view::npos || !line.ends_with('}')) return false;
    kind = line.substr(kind_at, kind_end - kind_at);
    content = line.substr(kind_end + 2, line.size() - kind_end - 3);
    digest = derive_seed(derive_seed(digest, kind), content);
    offset += line.size() + 1;
    return line.substr(before_sum.size(), sum_digits) == digest_text(digest);
  }

  std::string_view kind;
  std::string_view content;
  Seed digest = 0;
  std::size_t offset = 0;  // Of the line's end.

 private:
  std::ifstream stream_;
  std::string line_;
};

}  // namespace

JournalWriter::JournalWriter(std::filesystem::path file, const SuiteFacts& suite,
                             const Recall& recall)
    : file_{std::move(file)} {
  const std::string suite_line = compact(encode_suite_facts(suite));
  const std::size_t sound = take_up(suite_line, recall);
  output_.reset(open(file_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!output_ || ftruncate(output_.get(), static_cast<off_t>(sound)) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot write " + file_.string()};
  if (sound == 0) write(journal_line(digest_, "suite", suite_line));
}

// Returns the length of what stands.
std::size_t JournalWriter::take_up(const std::string& suite_line, const Recall& recall) {
  JournalLines lines{file_};
  if (!lines.next() || lines.content != suite_line) return 0;
  while (true) {
    const std::size_t sound = lines.offset;
    digest_ = lines.digest;
    if (!lines.next() || lines.kind != "record") return sound;
    Record record = decode_record(lines.content);
    if (!lines.next() || !recall(std::move(record))) return sound;
    const json run = json::parse(lines.content);
    count(decode_run_facts(run), run.at("wall"));
  }
}

void JournalWriter::append(const Record& record, const RunFacts& facts, double wall_seconds) {
  json run = encode_run_facts(facts);
  run["wall"] = wall_seconds;
  std::string lines = journal_line(digest_, "record", encode_record(record));
  lines += journal_line(digest_, "run", compact(run));
  write(lines);
  count(facts, wall_seconds);
}

void JournalWriter::count(const RunFacts& facts, double wall_seconds) {
  ++sums_.runs;
  sums_.failed += facts.verdict == Verdict::fail;
  sums_.errors += facts.verdict == Verdict::error;
  sums_.run_seconds += wall_seconds;
  for (const auto& [name, value] : facts.measurements) sums_.measured.insert(name);
  for (const auto& [name, verdict] : facts.checks.by_name()) sums_.checks.insert(name);
}

void JournalWriter::finish(JournalEnd end) {
  end.runs = sums_.runs;
  end.failed = sums_.failed;
  end.errors = sums_.errors;
  end.run_seconds = sums_.run_seconds;
  end.measured = sums_.measured;
  end.checks = sums_.checks;
  write(journal_line(digest_, "end", compact(encode_journal_end(end))));
  // A network file system may report a full disk only now.
  if (close(output_.release()) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot write " + file_.string()};
}

void JournalWriter::write(const std::string& lines) {
  if (!output_.write_all(lines))
    throw std::system_error{errno, std::generic_category(), "cannot write " + file_.string()};
}

std::optional<JournalEnd> journal_end(const std::filesystem::path& file) {
  std::optional<JournalEnd> found;
  read_journal(file, {.end = [&](JournalEnd end) { found = std::move(end); }});
  return found;
}

void read_journal(const std::filesystem::path& file, const JournalVisitor& visitor) {
  for (JournalLines lines{file}; lines.next();) {
    if (lines.kind == "suite" && visitor.suite)
      visitor.suite(decode_suite_facts(json::parse(lines.content)));
    else if (lines.kind == "record" && visitor.record)
      visitor.record(decode_record(lines.content));
    else if (lines.kind == "run" && visitor.run)
      visitor.run(decode_run_facts(json::parse(lines.content)));
    else if (lines.kind == "end" && visitor.end)
      visitor.end(decode_journal_end(json::parse(lines.content)));
  }
}

void read_journal_records(const std::filesystem::path& file, CampaignResults& results) {
  const auto add = [&](Record record) { add_stored_record(results, std::move(record)); };
  read_journal(file,
               {.record = add, .end = [&](const JournalEnd& end) { results.ending = end.ending; }});
}

}  // namespace notspot
