// The process as a picture, with its zones, borders and decision points marked.
#pragma once

#include <optional>
#include <string>

#include "model/zones.h"

namespace notspot {

// `path`, if given, is drawn bold, with its transitions numbered in order.
std::string process_dot(const Process& process, const Zones& zones,
                        const std::optional<Path>& path = {});

struct Drawing {
  std::string svg;      // One <svg> element, fit for a file or a page. Empty where there is none.
  std::string why_not;  // Otherwise, a sentence.
};

struct GraphvizOptions {
  std::string program = "dot";
  Duration time_limit = std::chrono::seconds{10};
};

// Lays the process out with Graphviz. Its absence, failure or slowness is no error.
Drawing process_svg(const Process& process, const Zones& zones,
                    const std::optional<Path>& path = {}, const GraphvizOptions& graphviz = {});

// With no zones, for a page that marks them itself. Parts have the classes "step-3" and
// "transition-3", and a step's last line ends in "entry · exit", to be cut down to what holds.
Drawing restylable_process_svg(const Process& process, const GraphvizOptions& graphviz = {});

}  // namespace notspot
