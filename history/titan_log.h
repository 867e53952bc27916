// Eclipse Titan's log, as events.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "history/event.h"
#include "model/ttcn3.h"

namespace notspot {

// The [LOGGING] section that makes Titan write what this reads, a file for each component.
inline constexpr std::string_view titan_logging = R"([LOGGING]
LogFile := "titan-%r.log"
FileMask := LOG_ALL
ConsoleMask := ERROR
LogEventTypes := Detailed
LogEntityName := No
TimeStampFormat := DateTime
SourceInfoFormat := Single
)";

// Of one component's log, which was written in UTC. Times count from 1970.
History titan_events(std::string_view log, const std::string& component);

// The names of the objects that these messages cover. Where an object has both patterns, the
// message that was sent is the latest on the receiving port.
std::vector<std::string> objects_covered(const History& history,
                                         const std::vector<CoverageObject>& objects);

}  // namespace notspot
