#include "report/compare/border_answer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot {
namespace {

using Rivals = std::vector<const Contender*>;

std::string figure_of(const Contender& contender, const NamedMeasure& measure) {
  const Sample sample = contender.yields.sample(measure.of);
  return sample.empty() ? "none" : measure.briefly(mean_of(sample));
}

std::string with_figures(const Rivals& rivals, const NamedMeasure& measure) {
  return joined(mapped(rivals, [&](const Contender* rival) {
    return fmt::format("{} ({})", rival->criterion, figure_of(*rival, measure));
  }));
}

// The rivals, by whether the 95% interval of the paired difference leaves out 0.
struct Ranking {
  Ranking(const Contender& own, const Rivals& rivals, const NamedMeasure& measure) {
    for (const Contender* rival : rivals) {
      const std::optional<Confidence> interval =
          mean_interval(own.yields.differences(rival->yields, measure.of));
      if (interval && interval->low > 0)
        beaten.push_back(rival);
      else if (interval && interval->high < 0)
        ahead.push_back(rival);
      else
        level.push_back(rival);
    }
  }

  std::string verdict() const {
    if (beaten.empty()) return ahead.empty() ? "no clear difference" : "no";
    return level.empty() && ahead.empty() ? "yes" : "in part";
  }

  // With the rivals' figures, if a measure is given.
  std::string in_words(const NamedMeasure* measure = nullptr) const {
    std::vector<std::string> parts;
    const auto add = [&](const std::string& relation, const Rivals& rivals) {
      if (rivals.empty()) return;
      parts.push_back(relation + (measure ? with_figures(rivals, *measure)
                                          : joined(mapped(rivals, &Contender::criterion))));
    };
    add("more than ", beaten);
    add("not clearly different from ", level);
    add("fewer than ", ahead);
    return joined(parts, "; ");
  }

  Rivals beaten;
  Rivals level;
  Rivals ahead;
};

std::string short_answer(const Contender& own, const Rivals& rivals) {
  if (own.yields.sample(steps_run.of).size() < 2)
    return "One model and one seed give no interval, and so no answer.";
  const Ranking by_steps{own, rivals, found_per_steps};
  const Ranking by_time{own, rivals, found_per_hour};
  if (by_steps.in_words() == by_time.in_words())
    return fmt::format(
        "By steps and by time, {}: {} finds {} defects for 100 steps, and {} for a simulated hour. "
        "That is {}.",
        by_steps.verdict(), own.criterion, figure_of(own, found_per_steps),
        figure_of(own, found_per_hour), by_steps.in_words());
  return fmt::format(
      "By steps, {}: {} finds {} defects for 100 steps. That is {}. By time, {}: it finds {} for a "
      "simulated hour. That is {}.",
      by_steps.verdict(), own.criterion, figure_of(own, found_per_steps), by_steps.in_words(),
      by_time.verdict(), figure_of(own, found_per_hour), by_time.in_words());
}

// A ratio says nothing of what was missed.
std::string most_thorough(const std::vector<Contender>& contenders, const std::string& context) {
  const auto rank = [](const Contender* contender) {
    return std::pair{-mean_of(contender->yields.sample(share_of_defects.of)),
                     mean_of(contender->yields.sample(steps_run.of))};
  };
  Rivals all = pointers_to(contenders);
  std::erase_if(all, [&](const Contender* contender) { return contender->context != context; });
  const Contender& best = *std::ranges::min(all, {}, rank);
  return fmt::format("The cheapest way to find the most ({}) is {}, with {} steps.",
                     figure_of(best, share_of_defects), best.criterion, figure_of(best, steps_run));
}

std::vector<std::string> losses_of(const Contender& own, const Rivals& rivals) {
  std::vector<std::string> losses;
  for (std::size_t kind = 0; kind < defect_kind_names.size(); ++kind) {
    const NamedMeasure measure = share_of_kind(static_cast<DefectKind>(kind));
    if (const Ranking ranking{own, rivals, measure}; !ranking.ahead.empty())
      losses.push_back(fmt::format("Where it loses: it finds {} of the defects {}, fewer than {}.",
                                   figure_of(own, measure), measure.title,
                                   with_figures(ranking.ahead, measure)));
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
    section.answer = opening + short_answer(*own, rivals);
    section.findings = losses_of(*own, rivals);
    section.findings.push_back(
        fmt::format("Of all the defects it finds {}: {}.", figure_of(*own, share_of_defects),
                    Ranking{*own, rivals, share_of_defects}.in_words(&share_of_defects)));
    section.findings.push_back(most_thorough(contenders, context));
  }
}

}  // namespace notspot
