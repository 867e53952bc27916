#include "report/compare/sections.h"

namespace notspot {

ReportTable differences_table(std::string id, std::string title, const FactorKeys& keys) {
  using enum ReportColumn::Format;
  return {.id = std::move(id),
          .title = std::move(title),
          .note =
              "The difference is of the means over the seeds, with its 95% bootstrap interval. "
              "A12 (Vargha-Delaney) is the chance that A gives more than B; 0.5 is no effect. "
              "With one seed there is no interval, and the effect is not named.",
          .columns = factor_columns(keys, {{"measure", "measure", text},
                                           {"a", "A", text},
                                           {"b", "B", text},
                                           {"mean_a", "mean of A"},
                                           {"mean_b", "mean of B"},
                                           {"difference", "A - B"},
                                           {"low", "95% from"},
                                           {"high", "to"},
                                           {"a12", "A12", score},
                                           {"effect", "effect", text}})};
}

void add_difference(ReportTable& table, const std::vector<std::string>& labels,
                    std::string_view measure, const NamedSample& a, const NamedSample& b) {
  const std::optional<Confidence> interval = difference_interval(a.values, b.values);
  const double a12 = vargha_delaney(a.values, b.values);
  table.rows.emplace_back(labels)
      .text(measure)
      .text(a.name)
      .text(b.name)
      .number(mean_of(a.values))
      .number(mean_of(b.values))
      .number(mean_of(a.values) - mean_of(b.values))
      .interval(interval)
      .number(a12)
      .text(interval ? effect_size_name(a12) : "");
}

}  // namespace notspot
