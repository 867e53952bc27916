#include "importers/endpoints.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/lists.h"
#include "base/text/spellings.h"
#include "base/text/text.h"

namespace notspot {
namespace {

using StepLinks = std::vector<std::vector<StepId>>;

constexpr std::size_t most_candidates = 20;

// Marks what `roots` lead to, and returns what was not marked before, nearest first.
std::vector<StepId> spread(const StepLinks& links, const std::vector<StepId>& roots,
                           std::vector<bool>& marked) {
  std::vector<StepId> found;
  const auto visit = [&](StepId step) {
    if (!marked[step]) found.push_back(step);
    marked[step] = true;
  };
  for (const StepId root : roots) visit(root);
  for (std::size_t done = 0; done < found.size();)
    for (const StepId next : links[found[done++]]) visit(next);
  return found;
}

// One step from each of the fewest groups that all of `steps` can be traced to, against `links`.
std::vector<StepId> fewest_roots(const StepLinks& links, const std::vector<StepId>& steps) {
  std::vector<StepId> roots = steps;
  // No root is reached from an earlier one, so a second pass, backwards, leaves just the true ones.
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<bool> marked(links.size());
    std::vector<StepId> kept;
    for (const StepId step : roots)
      if (!spread(links, {step}, marked).empty()) kept.push_back(step);
    roots.assign(kept.rbegin(), kept.rend());
  }
  return roots;
}

class EndpointChooser {
 public:
  EndpointChooser(Sketch& sketch, const EndpointClues& clues, const std::string& file,
                  std::vector<Diagnostic>& warnings)
      : sketch_{sketch},
        clues_{clues},
        file_{file},
        warnings_{warnings},
        next_(sketch.steps.size()),
        previous_(sketch.steps.size()) {
    for (const SketchTransition& transition : sketch.transitions) {
      next_[transition.from].push_back(transition.to);
      previous_[transition.to].push_back(transition.from);
    }
    for (StepId step = 0; step < next_.size(); ++step) all_.push_back(step);
  }

  EndpointCandidates choose(const EndpointOptions& options) {
    if (options.ends) sketch_.ends = steps_named(*options.ends);
    const std::size_t earlier_warnings = warnings_.size();
    sketch_.start = options.start ? step_named(*options.start, "--start") : likeliest_start();
    std::vector<bool> reached(all_.size());
    const std::vector<StepId> nearest_first = spread(next_, {sketch_.start}, reached);
    if (!options.ends) sketch_.ends = marked_ends();
    if (std::ranges::none_of(sketch_.ends, [&](StepId end) { return reached[end]; })) {
      if (options.ends) refuse_ends(nearest_first);
      guess_ends(nearest_first);
    }
    // The guesses come last, where they are seen.
    const std::size_t guesses = warnings_.size();
    name_unused(reached);
    const auto at = [&](std::size_t i) { return warnings_.begin() + static_cast<long>(i); };
    std::rotate(at(earlier_warnings), at(guesses), warnings_.end());
    return std::move(candidates_);
  }

 private:
  const std::string& name(StepId step) const { return sketch_.steps[step].name; }
  std::vector<std::string> names(const std::vector<StepId>& steps) const {
    return mapped(steps, [&](StepId step) { return name(step); });
  }

  std::optional<StepId> find_step(std::string_view text) const {
    const std::string_view wanted = trimmed(text);
    for (const StepId step : all_)
      if (name(step) == wanted) return step;
    std::vector<StepId> alike;
    for (const StepId step : all_) {
      const bool is_alias = !clues_.aliases.empty() && clues_.aliases[step] == wanted;
      if (!wanted.empty() && (is_alias || lower_case(name(step)) == lower_case(wanted)))
        alike.push_back(step);
    }
    return alike.size() == 1 ? std::optional{alike[0]} : std::nullopt;
  }

  StepId step_named(std::string_view text, const std::string& option) const {
    if (const std::optional<StepId> step = find_step(text)) return *step;
    throw InputError{{option},
                     fmt::format("unknown step '{}'", trimmed(text)),
                     suggestion(trimmed(text), names(all_))};
  }

  // Names may hold commas, so the longest stretch that is a name wins.
  std::vector<StepId> steps_named(std::string_view list) const {
    std::vector<StepId> steps;
    while (true) {
      std::size_t length = list.size();
      while (length > list.find(',') && !find_step(list.substr(0, length)))
        length = list.rfind(',', length - 1);
      const StepId step = step_named(list.substr(0, length), "--ends");
      if (std::count(steps.begin(), steps.end(), step) == 0) steps.push_back(step);
      if (length + 1 >= list.size()) return steps;
      list.remove_prefix(length + 1);
    }
  }

  void sort_by_reach(std::vector<StepId>& starts, bool ties_by_name) const {
    constexpr std::size_t most_measured = 100;
    std::vector<std::tuple<std::size_t, std::size_t, std::string, StepId>> ranked;
    for (const StepId start : starts) {
      std::vector<bool> marked(all_.size());
      if (ranked.size() < most_measured) spread(next_, {start}, marked);
      ranked.emplace_back(clues_.sheets.empty() ? 0 : clues_.sheets[start],
                          std::count(marked.begin(), marked.end(), false),
                          ties_by_name ? name(start) : "", start);
    }
    std::sort(ranked.begin(), ranked.end());
    for (std::size_t i = 0; i < starts.size(); ++i) starts[i] = std::get<3>(ranked[i]);
  }

  StepId likeliest_start() {
    std::vector<StepId> starts = clues_.starts;
    if (starts.empty()) {
      starts = clues_.initials;
      sort_by_reach(starts, true);
      // One that an arrow leads to, such as a message, only continues what began elsewhere.
      std::stable_partition(starts.begin(), starts.end(),
                            [&](StepId step) { return previous_[step].empty(); });
    }
    const bool marked = !starts.empty();
    if (!marked) {
      starts = fewest_roots(next_, all_);
      if (!sketch_.transitions.empty())
        std::erase_if(starts, [&](StepId step) { return next_[step].empty(); });
      sort_by_reach(starts, false);
    }
    const StepId start = starts.front();
    if (starts.size() == 1 && (marked || previous_[start].empty())) return start;

    const std::string doubt = starts.size() > 1
                                  ? fmt::format("{} steps could be the start", starts.size())
                                  : "no step is marked as the start";
    if (starts.size() == 1) {
      std::vector<bool> seen(all_.size());
      starts = spread(previous_, {start}, seen);
      starts.resize(std::min(starts.size(), most_candidates));
    }
    candidates_.starts = names(starts);
    sketch_.start_comment = "a guess";
    warnings_.push_back(
        {{file_},
         fmt::format("{}, so '{}' was taken; candidates for --start: {}", doubt, name(start),
                     quoted_names(candidates_.starts, most_candidates))});
    return start;
  }

  std::vector<StepId> marked_ends() const {
    std::vector<bool> marked(all_.size());
    for (const StepId end : clues_.ends) marked[end] = true;
    std::vector<StepId> ends;
    for (const StepId step : all_) {
      const bool entered = !previous_[step].empty() || step == sketch_.start;
      if (marked[step] || (next_[step].empty() && entered)) ends.push_back(step);
    }
    return ends;
  }

  [[noreturn]] void refuse_ends(const std::vector<StepId>& reached) const {
    throw InputError{
        {"--ends"},
        fmt::format("none of the ends can be reached from the start '{}'", name(sketch_.start)),
        "give another --start, or one of " + quoted_names(names(reached), 10)};
  }

  // Takes the first step of each cycle that has no way out, so every step lies on a path.
  void guess_ends(const std::vector<StepId>& reached) {
    std::vector<StepId> ends = fewest_roots(previous_, reached);
    const std::string taken = quoted_names(names(ends), most_candidates);
    sketch_.ends.insert(sketch_.ends.end(), ends.begin(), ends.end());
    sketch_.ends_comment = "a guess: the start leads to no marked end";
    for (const StepId step : reached)
      if (ends.size() < most_candidates && std::count(ends.begin(), ends.end(), step) == 0)
        ends.push_back(step);
    candidates_.ends = names(ends);
    warnings_.push_back(
        {{file_},
         fmt::format(
             "the start leads to no end, so test cases end at {}; candidates for --ends: {}", taken,
             quoted_names(candidates_.ends, most_candidates))});
  }

  void name_unused(const std::vector<bool>& reached) {
    std::vector<bool> reaches_end(all_.size());
    spread(previous_, sketch_.ends, reaches_end);
    std::vector<StepId> cut_off, dead_ends;
    for (const StepId step : all_) {
      if (!reached[step]) cut_off.push_back(step);
      if (reached[step] && !reaches_end[step]) dead_ends.push_back(step);
    }
    const auto warn = [&](const std::vector<StepId>& steps, const std::string& why) {
      if (steps.empty()) return;
      warnings_.push_back(
          {{file_},
           fmt::format("no test case will visit {} {}: {}", counted(steps.size(), "step"), why,
                       quoted_names(names(steps), most_candidates))});
    };
    warn(cut_off, fmt::format("that the start '{}' does not lead to", name(sketch_.start)));
    warn(dead_ends, "from which no end can be reached");
  }

  Sketch& sketch_;
  const EndpointClues& clues_;
  const std::string& file_;
  std::vector<Diagnostic>& warnings_;
  StepLinks next_;
  StepLinks previous_;
  std::vector<StepId> all_;
  EndpointCandidates candidates_;
};

}  // namespace

std::string quoted_names(const std::vector<std::string>& names, std::size_t most) {
  return abridged(mapped(names, [](const std::string& name) { return "'" + name + "'"; }), most);
}

EndpointCandidates settle_endpoints(Sketch& sketch, const EndpointClues& clues,
                                    const EndpointOptions& options, const std::string& file,
                                    std::vector<Diagnostic>& warnings) {
  return EndpointChooser{sketch, clues, file, warnings}.choose(options);
}

}  // namespace notspot
