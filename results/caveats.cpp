#include "results/caveats.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"
#include "history/blind_spots.h"

namespace notspot {

std::string describe(const CaveatTotal& total) {
  if (total.runs > 0)
    return fmt::format("in {}, {} ({} in all)", counted(total.runs, "run"), total.message,
                       total.count);
  return total.count > 1 ? fmt::format("in {} campaigns, {}", total.count, total.message)
                         : total.message;
}

Caveats::Caveats(const Judgement& judgement, const Expectations& expect) {
  for (const Caveat& caveat : judgement.caveats) add(caveat, 1);
  // A record of the first release has these only as measurements.
  const auto add_measured = [&](Caveat::Kind kind, const char* name, const std::string& message,
                                const char* remedy) {
    const auto measured = judgement.measurements.find(name);
    if (measured != judgement.measurements.end() &&
        std::ranges::count(judgement.caveats, name, &Caveat::name) == 0)
      add({kind, name, static_cast<std::size_t>(measured->second), message, remedy}, 1);
  };
  if (!expect.off.contains(Check::cache_holds) || !expect.off.contains(Check::cache_delivered))
    add_measured(
        Caveat::Kind::excused, lost_in_long_outages,
        "readings never arrived and were not judged, since their outage was over " +
            format_duration(expect.cache_holds_for),
        "raise expect.cache-holds.for; 'power-on' and sampled outages lengthen a crossing's");
  if (!expect.off.contains(Check::consistent_data))
    add_measured(Caveat::Kind::unjudged, overdue_at_the_end,
                 "readings made online were overdue at the end, and were not judged",
                 "make 'recover' well over expect.cache-delivered.within");
  add_measured(Caveat::Kind::unjudged, cut_but_unseen,
               "a device lost its link, and no event told of its software",
               "check its programs' 'events' with --smoke, and each step's 'device'");
}

void Caveats::add(const Caveat& caveat, std::size_t runs) {
  const auto same = std::ranges::find(totals_, caveat.message, &Caveat::message);
  if (same == totals_.end()) return totals_.push_back({caveat, runs});
  same->count += caveat.count;
  same->runs += runs;
}

void Caveats::add(const Caveats& more) {
  for (const CaveatTotal& total : more.totals_) add(total, total.runs);
}

std::vector<Diagnostic> Caveats::warnings() const {
  return mapped(totals_, [](const CaveatTotal& total) {
    return Diagnostic{{}, describe(total), total.remedy};
  });
}

}  // namespace notspot
