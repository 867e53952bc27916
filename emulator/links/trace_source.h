// The one way to listen to ns-3.
#pragma once

#include <ns3/callback.h>
#include <ns3/object-base.h>

#include <stdexcept>
#include <string>

namespace notspot {

// Throws std::logic_error where `source` has no such trace: ns-3 itself would just stay silent.
inline void connect_trace(ns3::ObjectBase& source, const std::string& name,
                          const ns3::CallbackBase& listener) {
  if (!source.TraceConnectWithoutContext(name, listener))
    throw std::logic_error{source.GetInstanceTypeId().GetName() + " has no trace " + name};
}

}  // namespace notspot
