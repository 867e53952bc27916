// A suite for other programs and for the lab: every step with its device, its transition, and
// where the link goes down and comes back.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "generator/generate.h"

namespace notspot {

struct SuiteView {
  const Scenario& scenario;
  const Zones& zones;
  const Suite& suite;
  Coverage coverage;  // Measured on the tests as they are shown.
};

SuiteView view_of(const Scenario& scenario, const Zones& zones, const Suite& suite);

// The sum of the steps' durations.
double seconds_of(const Process& process, const Path& path);

// In steps or in seconds, as the suite counts.
nlohmann::ordered_json cost_json(const Suite& suite, std::int64_t cost);

// A large suite is written piece by piece, so that it need not be held twice.
using TextSink = std::function<void(std::string_view)>;

// Also the form in which a suite is saved: see generator/saved_suite.h.
void write_suite_json(const SuiteView& view, const TextSink& sink);
void write_suite_xml(const SuiteView& view, const TextSink& sink);
void write_suite_csv(const SuiteView& view, const TextSink& sink);

}  // namespace notspot
