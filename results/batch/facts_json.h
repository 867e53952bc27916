// The facts of a campaign as they stand in its journal. Decoding throws a std::exception.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "results/batch/journal.h"

namespace notspot {

nlohmann::json encode_suite_facts(const SuiteFacts& suite);
SuiteFacts decode_suite_facts(const nlohmann::json& object);
nlohmann::json encode_run_facts(const RunFacts& run);
RunFacts decode_run_facts(const nlohmann::json& object);
nlohmann::json encode_journal_end(const JournalEnd& end);
JournalEnd decode_journal_end(const nlohmann::json& object);

}  // namespace notspot
