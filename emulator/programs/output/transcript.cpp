#include "emulator/programs/output/transcript.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"
#include "history/json_text.h"

namespace notspot {
namespace {

constexpr std::size_t quoted_lines = 20;
constexpr std::size_t quoted_width = 300;

KeptOutput kept_stream(const std::filesystem::path& stem, Stream stream) {
  return KeptOutput{fmt::format("{}.{}", stem.string(), to_string(stream))};
}

std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

}  // namespace

Transcript::Transcript(Author author, const std::filesystem::path& stem, Journal& journal)
    : author_{std::move(author)},
      stem_{stem.filename()},
      journal_{journal},
      mapper_{author_.program.events},
      kept_{kept_stream(stem, Stream::out), kept_stream(stem, Stream::err),
            kept_stream(stem, Stream::log)} {
  if (const auto& line = author_.program.ready.line) ready_line_ = std::make_unique<RE2>(*line);
}

Transcript::~Transcript() = default;

LineSplitter Transcript::reader(Stream stream) {
  return LineSplitter{
      [this, stream](std::string_view line, bool whole) { take(stream, line, whole); }};
}

void Transcript::take(Stream stream, std::string_view line, bool whole) {
  const Secrets& secrets = journal_.secrets();
  std::string masked = whole ? secrets.mask(line) : secrets.mask_cut(line) + " [cut off]";
  kept_[static_cast<std::size_t>(stream)].add(masked);
  if (!trimmed(masked).empty()) {
    if (last_lines_.size() == quoted_lines) last_lines_.pop_front();
    last_lines_.push_back(std::move(masked));
  }
  if (whole && ready_line_ && !saw_ready_line_)
    saw_ready_line_ = RE2::PartialMatch(valid_utf8(line), *ready_line_);
  // The reading "12" may be all that is left of "123".
  std::vector<Event> found = whole ? mapper_.events_in(line, stream) : std::vector<Event>{};
  if (const auto dropped = mapper_.look_for_event(line, stream, whole, found)) {
    const auto is_missed = [&](const std::string& kind) { return journal_.may_be_judged(kind); };
    journal_.drop(author_, dropped->why, line,
                  dropped->spoils || std::ranges::any_of(dropped->kinds, is_missed));
  }
  for (Event& event : found) journal_.take(author_, std::move(event), line);
}

void Transcript::start_anew() {
  saw_ready_line_ = false;
  last_lines_.clear();
}

std::string Transcript::last_lines() const {
  const auto lines = mapped(last_lines_, [](const std::string& line) {
    return printable(valid_utf8(line.substr(0, quoted_width)));
  });
  return lines.size() > 1 ? "\n" + joined(lines, "\n") : joined(lines);
}

void Transcript::flush() {
  for (KeptOutput& stream : kept_) stream.flush();
}

void Transcript::finish() {
  for (KeptOutput& stream : kept_) stream.finish();
}

std::string Transcript::matches() const {
  const auto members = [&](const LineCount& count) {
    std::vector<std::string> examples;
    examples.reserve(count.examples.size());
    for (const std::string& line : count.examples)
      examples.push_back(json_string(journal_.secrets().mask(line).substr(0, quoted_width)));
    return fmt::format(R"("lines": {}, "examples": [{}])", count.lines, joined(examples));
  };
  std::vector<std::string> patterns;
  patterns.reserve(author_.program.events.size());
  for (const EventPattern& pattern : author_.program.events) {
    patterns.push_back(fmt::format(R"({{"match": {}, "event": {}, {}}})",
                                   json_string(pattern.match), json_string(pattern.event),
                                   members(mapper_.by_pattern()[patterns.size()])));
  }
  return fmt::format(R"({{"device": {}, "program": {}, "output": {}, "patterns": [{}], )"
                     R"("json": {{{}}}, "unmatched": {{{}}}}})",
                     json_string(author_.device.name), json_string(author_.label),
                     json_string(stem_), joined(patterns), members(mapper_.as_json()),
                     members(mapper_.unmatched()));
}

}  // namespace notspot
