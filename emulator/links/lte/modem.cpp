#include "emulator/links/lte/modem.h"

#include <ns3/ipv4-header.h>
#include <ns3/ipv4-l3-protocol.h>
#include <ns3/lte-ue-rrc.h>
#include <ns3/uinteger.h>
#include "emulator/links/trace_source.h"

namespace notspot {
namespace {

// After N310 indications that the signal is bad, T310 starts. N311 that it is good stop it; if it
// expires, the radio link has failed. An indication takes 200 ms if bad and 100 ms if good.
constexpr int n310 = 6;
constexpr int n311 = 2;
constexpr std::chrono::milliseconds t310{1000};

// ns-3's base station forgets a device at the moment of its failure, and would abort on a repeat
// that it still owes it. So the last moments before a failure are silent.
constexpr std::chrono::milliseconds hush_before_failure{20};

// A device whose preamble was lost could take the answer to another's for its own, which ns-3
// cannot resolve. So the downlink returns only once such a request has timed out.
constexpr std::chrono::milliseconds downlink_lag{10};

// Until the mast has heard the next sounding signal, it takes the uplink for dead.
constexpr std::chrono::milliseconds time_to_settle{sounding_period + 90};

}  // namespace

Modem::Modem(const ns3::Ptr<ns3::LteUeNetDevice>& radio, LteAir air, Recorder recorder)
    : radio_{radio}, air_{std::move(air)}, recorder_{std::move(recorder)} {
  const ns3::Ptr<ns3::LteUeRrc> rrc = radio_->GetRrc();
  rrc->SetAttribute("N310", ns3::UintegerValue{n310});
  rrc->SetAttribute("N311", ns3::UintegerValue{n311});
  rrc->SetAttribute("T310", ns3::TimeValue{ns3::MilliSeconds(t310.count())});

  for (const bool attached : {true, false}) {
    connect_trace(*rrc, attached ? "ConnectionEstablished" : "RadioLinkFailure",
                  ns3::Callback<void, std::uint64_t, std::uint16_t, std::uint16_t>{
                      [this, attached](auto...) { set_attached(attached); }});
  }
  connect_trace(
      *rrc, "PhySyncDetection",
      ns3::Callback<void, std::uint64_t, std::uint16_t, std::uint16_t, std::string, std::uint8_t>{
          [this](auto, auto, auto, const std::string& indication, std::uint8_t count) {
            count_indication(indication == "Notify in sync", count);
          }});
}

void Modem::send(const ns3::Ptr<ns3::Packet>& packet) const {
  radio_->Send(packet, ns3::Address{}, ns3::Ipv4L3Protocol::PROT_NUMBER);
}

void Modem::set_up(bool up) {
  if (std::exchange(up_, up) == up) return;
  if (up) {
    settled_from_ = simulated_now() + time_to_settle;
    downlink_return_.start(downlink_lag, [this] {
      attenuate();
      repeat_buffer_report();
    });
  } else {
    downlink_return_.cancel();
  }
  attenuate();
}

bool Modem::settled() const {
  if (up_) return attached_ && !doubting_ && simulated_now() >= settled_from_;
  // Random access goes on by the clock, even in an outage.
  return !attached_ && radio_->GetRrc()->GetState() < ns3::LteUeRrc::IDLE_CAMPED_NORMALLY;
}

void Modem::set_attached(bool attached) {
  attached_ = attached;
  stop_doubting();
  std::vector fields{Field::text("state", attached ? "attached" : "lost")};
  if (!station_.empty()) fields.push_back(Field::text("station", station_));
  recorder_.record(events::radio, std::move(fields));
}

void Modem::count_indication(bool in_sync, int count) {
  if (in_sync && count == n311) stop_doubting();
  if (in_sync || count != n310) return;
  doubting_ = true;
  hush_.start(t310 - hush_before_failure, [this] {
    hushed_ = true;
    attenuate();
  });
}

void Modem::stop_doubting() {
  doubting_ = hushed_ = false;
  hush_.cancel();
  attenuate();
}

// A real modem asks again for air time that it did not get; ns-3's asks only when it has a new
// packet. This one comes from no address, and ends in the core network.
void Modem::repeat_buffer_report() const {
  ns3::Ipv4Header header;
  header.SetSource(ns3::Ipv4Address::GetAny());
  const auto packet = ns3::Create<ns3::Packet>();
  packet->AddHeader(header);
  send(packet);
}

// An attached modem must measure the faint signal to find its failure. Its reports pass however
// faint they are, which tells the mast to stop sending, as their absence would tell a real one.
void Modem::attenuate() const {
  const double cut_db = attached_ ? Attenuation::faint_db : Attenuation::gone_db;
  const bool deaf = !up_ || hushed_ || downlink_return_.pending();
  air_.downlink->set(radio_->GetNode(), deaf ? cut_db : 0);
  const double uplink_db = up_ ? 0 : cut_db;
  air_.uplink->set(radio_->GetNode(), hushed_ ? Attenuation::gone_db : uplink_db);
}

}  // namespace notspot
