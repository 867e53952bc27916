// What a suite must cover, and how it is searched for.
#pragma once

#include <string_view>

namespace notspot {

enum class Criterion { each_border_once, all_border_pairs };

std::string_view to_string(Criterion criterion);

struct GeneratorSettings {};

}  // namespace notspot
