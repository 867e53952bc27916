#include "model/version.h"

namespace notspot {

std::string_view version() { return NOTSPOT_VERSION; }

}  // namespace notspot
