// The parts of the comparison report. Each has a file of its own.
#pragma once

#include <string>
#include <vector>

#include "report/compare/comparison.h"
#include "report/compare/table.h"

namespace notspot {

inline constexpr std::size_t most_figures = 16;  // In one section.

// One with no rows is left off the page.
struct ReportSection {
  std::string id;
  std::string title;
  std::vector<std::string> findings;  // Sentences, as plain text.
  std::vector<std::string> figures;   // SVG.
  std::vector<ReportTable> tables;
  // With an answer, these two open the page, with the findings and the first figure.
  std::string question;
  std::string answer;
};

ReportSection changes_section(const ComparedResults& comparison);
ReportSection suites_section(const Campaigns& campaigns);
ReportSection strategies_section(const Campaigns& campaigns);
ReportSection defects_section(const Campaigns& campaigns);
ReportSection yield_section(const Campaigns& campaigns);
// Throws InputError for a measurement or a key that was asked for, and that no run has.
ReportSection measurements_section(const ComparedResults& comparison);
ReportSection execution_section(const Campaigns& campaigns);

// Markup: each process, with its slider and its test cases.
std::string explorer_markup(const ComparedResults& comparison);

// A table of differences, whose rows add_difference makes.
ReportTable differences_table(std::string id, std::string title, const FactorKeys& keys);

struct NamedSample {
  std::string name;
  Sample values;
};

void add_difference(ReportTable& table, const std::vector<std::string>& labels,
                    std::string_view measure, const NamedSample& a, const NamedSample& b);

}  // namespace notspot
