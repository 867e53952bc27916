// The parts of a campaign's reports that depend on what its trials are.
#pragma once

#include <string>

#include "report/digest.h"

namespace notspot {

struct Presentation {
  // Adds the coverage and the checks to a digest that has its outcome.
  void (*digest)(Digest&, const CampaignResults&);
  std::string (*summary)(const CampaignResults&, const SummaryOptions&);
  std::string (*page)(const CampaignResults&, const SummaryOptions&);
};

const Presentation& presentation_of(const CampaignResults& results);

// For trials that are paths through a process.
void digest_process(Digest& digest, const CampaignResults& results);
std::string process_summary(const CampaignResults& results, const SummaryOptions& options);
std::string process_page(const CampaignResults& results, const SummaryOptions& options);

// For a campaign over several scenarios. Its page leads to those of its parts.
void digest_parts(Digest& digest, const CampaignResults& results);
std::string parts_summary(const CampaignResults& results, const SummaryOptions& options);
std::string parts_page(const CampaignResults& results, const SummaryOptions& options);

// What every page has around its own tiles and sections: the outcome, the troubles and the caveats.
struct PageParts {
  std::string outcome;  // Plain text. The rest are markup.
  std::string tiles;
  std::string sections;
  std::string main_class;
};
std::string framed_page(const CampaignResults& results, const SummaryOptions& options,
                        const Digest& digest, const PageParts& parts);
std::string page_tile(std::string_view title, std::string_view figure, std::string_view detail);

}  // namespace notspot
