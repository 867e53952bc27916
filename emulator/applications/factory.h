// Makes the ns-3 applications that a scenario names.
#pragma once

#include <ns3/ptr.h>

#include "model/scenario.h"

namespace ns3 {
class Application;
}

namespace notspot {

class Network;

// Throws InputError for a type that this program lacks, and for an attribute that is unknown or
// cannot take its value.
void check_application_types(const Scenario& scenario);

ns3::Ptr<ns3::Application> make_application(const ApplicationSpec& spec, const Scenario& scenario,
                                            const Network& network);

}  // namespace notspot
