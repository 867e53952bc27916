#include "report/presentation.h"

#include "model/written_suite.h"
#include "report/ttcn3/testcase_report.h"

#include "results/parts.h"

namespace notspot {

const Presentation& presentation_of(const CampaignResults& results) {
  static constexpr Presentation of_paths{digest_process, process_summary, process_page};
  static constexpr Presentation of_testcases{digest_testcases, testcase_summary, testcase_page};
  static constexpr Presentation of_parts{digest_parts, parts_summary, parts_page};
  if (!results.further.empty()) return of_parts;
  return written_suite_of(results.scenario) ? of_testcases : of_paths;
}

std::string campaign_summary(const CampaignResults& results, const SummaryOptions& options) {
  return presentation_of(results).summary(results, options);
}

std::string campaign_page(const CampaignResults& results, const SummaryOptions& options) {
  SummaryOptions from_page = options;
  from_page.typed_in = own_folder(results);
  return presentation_of(results).page(results, from_page);
}

}  // namespace notspot
