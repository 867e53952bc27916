#include "report/compare/border_answer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "base/text/units.h"

namespace notspot {
namespace {

using Rivals = std::vector<const Contender*>;

// The rivals by whether the 95% interval of the paired difference leaves out 0.
struct Ranking {
  Ranking(const Contender& own, const Rivals& rivals, const NamedMeasure& measure) {
    for (const Contender* rival : rivals) {
      const Sample differences = own.yields.differences(rival->yields, measure.of);
      if (differences.empty()) continue;
      const std::optional<Confidence> interval = mean_interval(differences);
      (interval && interval->low > 0    ? beaten
       : interval && interval->high < 0 ? ahead
                                        : level)
          .push_back(fmt::format("{} ({})", rival->criterion,
                                 measure.briefly(mean_of(rival->yields.sample(measure.of)))));
    }
  }

  std::size_t count() const { return beaten.size() + level.size() + ahead.size(); }

  std::string verdict() const {
    if (level.size() == count()) return "no clear difference";
    return beaten.size() == count() ? "yes" : beaten.empty() ? "no" : "in part";
  }

  // "more than 3 of the 5 ordinary criteria, and fewer than 1"
  std::string tally() const {
    return fmt::format("more than {} of the {}{}", beaten.size(),
                       counted(count(), "ordinary criterion", "ordinary criteria"),
                       ahead.empty() ? "" : fmt::format(", and fewer than {}", ahead.size()));
  }

  std::string in_full() const {
    std::vector<std::string> parts;
    if (!beaten.empty()) parts.push_back("more than " + joined(beaten));
    if (!level.empty()) parts.push_back("not clearly different from " + joined(level));
    if (!ahead.empty()) parts.push_back("fewer than " + joined(ahead));
    return joined(parts, "; ");
  }

  std::vector<std::string> beaten;
  std::vector<std::string> level;
  std::vector<std::string> ahead;
};

std::string figure_of(const Contender& contender, const NamedMeasure& measure) {
  const Sample sample = contender.yields.sample(measure.of);
  return sample.empty() ? "none" : measure.briefly(mean_of(sample));
}

std::string short_answer(const Contender& own, const Rivals& rivals) {
  const Ranking by_steps{own, rivals, found_per_steps};
  const Ranking by_time{own, rivals, found_per_hour};
  return fmt::format(
      "By steps, {}: {} finds {} defects for 100 steps, {}. By time, {}: it finds {} for a "
      "simulated hour, {}. It finds {} of all the defects.",
      by_steps.verdict(), own.criterion, figure_of(own, found_per_steps), by_steps.tally(),
      by_time.verdict(), figure_of(own, found_per_hour), by_time.tally(),
      figure_of(own, share_of_defects));
}

std::vector<std::string> losses_of(const Contender& own, const Rivals& rivals) {
  std::vector<std::string> losses;
  for (std::size_t kind = 0; kind < defect_kind_names.size(); ++kind) {
    const NamedMeasure measure = share_of_kind(static_cast<DefectKind>(kind));
    if (const Ranking ranking{own, rivals, measure}; !ranking.ahead.empty())
      losses.push_back(fmt::format("Where it loses: it finds {} of the defects {}, fewer than {}.",
                                   figure_of(own, measure), measure.title, joined(ranking.ahead)));
  }
  return losses;
}

}  // namespace

const Contender* border_contender(const std::vector<Contender>& contenders,
                                  const std::string& context) {
  const Contender* chosen = nullptr;
  for (const Contender& contender : contenders) {
    if (contender.context != context) continue;
    if (contender.criterion == to_string(Criterion::all_border_pairs)) return &contender;
    if (!chosen && contender.criterion.find("border") != std::string::npos) chosen = &contender;
  }
  return chosen;
}

void answer_for_borders(const std::vector<Contender>& contenders, ReportSection& section) {
  std::set<std::string> contexts;
  for (const Contender& contender : contenders) {
    const std::string& context = contender.context;
    if (!contexts.insert(context).second) continue;
    const Contender* own = border_contender(contenders, context);
    Rivals rivals;
    for (const Contender& rival : contenders)
      if (rival.context == context && !rival.knows_zones()) rivals.push_back(&rival);
    if (!own || rivals.empty()) continue;

    const std::string opening = context.empty() ? "" : "With " + context + ": ";
    if (!section.answer.empty()) {
      section.findings.push_back(opening + short_answer(*own, rivals));
      continue;
    }
    section.question =
        "Does testing zone borders find more defects for its cost than ordinary path coverage?";
    section.answer = own->yields.sample(steps_run.of).size() < 2
                         ? "One model and one seed give no interval, and so no answer."
                         : opening + short_answer(*own, rivals);
    section.findings = losses_of(*own, rivals);
    for (const NamedMeasure* measure : {&found_per_steps, &found_per_hour, &share_of_defects})
      section.findings.push_back(fmt::format("In {}, {} has {}: {}.", measure->title,
                                             own->criterion, figure_of(*own, *measure),
                                             Ranking{*own, rivals, *measure}.in_full()));
  }
}

}  // namespace notspot
