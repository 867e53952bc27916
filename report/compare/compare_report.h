// The comparison report: one page that opens offline, and the same tables as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "report/compare/sections.h"

namespace notspot {

// In the order of the page.
std::vector<ReportSection> compare_sections(const ComparedResults& comparison);

std::string compare_page(const ComparedResults& comparison,
                         const std::vector<ReportSection>& sections);

// By each table's id, its rows. A table with no rows is there too.
nlohmann::ordered_json compare_tables_json(const std::vector<ReportSection>& sections);

// By each section's id, its answer if it has one, and then its findings.
nlohmann::ordered_json compare_findings_json(const std::vector<ReportSection>& sections);

// compare.css and the page's script, embedded by the build.
std::string_view compare_style_sheet();
std::string_view compare_script();

}  // namespace notspot
