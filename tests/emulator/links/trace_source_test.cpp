#include "emulator/links/trace_source.h"

#include <ns3/point-to-point-net-device.h>

#include <catch2/catch.hpp>

namespace notspot {
namespace {

TEST_CASE("a trace that ns-3 does not have is an error") {
  const auto device = ns3::CreateObject<ns3::PointToPointNetDevice>();
  const ns3::Callback<void, ns3::Ptr<const ns3::Packet>> listener{[](const auto&) {}};
  CHECK_NOTHROW(connect_trace(*device, "MacTx", listener));
  CHECK_THROWS_WITH(connect_trace(*device, "MacTransmit", listener),
                    "ns3::PointToPointNetDevice has no trace MacTransmit");
}

}  // namespace
}  // namespace notspot
