// What `compare`, and `batch --report`, show of a comparison.
#pragma once

#include <filesystem>
#include <vector>

#include "report/compare/sections.h"

namespace notspot {

void write_comparison_page(ComparedResults& comparison, const std::vector<ReportSection>& sections,
                           const std::filesystem::path& file);

// The first few of each section.
void print_findings(const std::vector<ReportSection>& sections);

}  // namespace notspot
