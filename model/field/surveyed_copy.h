// A scenario's text, with what a survey measured.
#pragma once

#include <filesystem>
#include <string>

#include "model/field/survey.h"

namespace notspot {

// To the thousandth, but 0 and 1 only where that is exact.
double rounded_outage(double share);

// The scenario's file with each surveyed step's `outage` set, and nothing else changed. Where
// `copy` is in another folder, the paths of routes and traces are changed to lead to the same
// files.
std::string surveyed_copy(const Scenario& scenario, const std::vector<SurveyedStep>& surveyed,
                          const std::filesystem::path& copy);

// Whether the two files lie in one folder.
bool in_same_folder(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace notspot
