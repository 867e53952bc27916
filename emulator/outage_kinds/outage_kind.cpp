#include "emulator/outage_kinds/outage_kind.h"

#include <array>
#include <stdexcept>
#include <utility>

#include "emulator/links/gate.h"
#include "emulator/network.h"
#include "emulator/outage_kinds/comebacks.h"
#include "emulator/outage_kinds/first_hop.h"
#include "emulator/outage_kinds/no_route.h"
#include "emulator/outage_kinds/partial.h"
#include "emulator/outage_kinds/reset.h"
#include "emulator/outage_kinds/silent.h"

namespace notspot {
namespace {

struct NamedOutageKind {
  std::string_view key;  // Of `vary`.
  std::string_view word;
  std::unique_ptr<OutageKind> (*make)(const Variation&, OutageSite&);
};

template <class Kind>
std::unique_ptr<OutageKind> make_outage_kind(const Variation& variation, OutageSite& site) {
  return std::make_unique<Kind>(variation, site);
}

constexpr std::array outage_kind_table{
    NamedOutageKind{"drop", "silent", make_outage_kind<SilentOutage>},
    NamedOutageKind{"drop", "reset", make_outage_kind<ResetOutage>},
    NamedOutageKind{"drop", "no-route", make_outage_kind<NoRouteOutage>},
    NamedOutageKind{"drop", "unreachable",
                    make_outage_kind<FirstHopOutage<Access::State::unreachable>>},
    NamedOutageKind{"drop", "large-packets",
                    make_outage_kind<PartialOutage<Gate::Victims::large_packets>>},
    NamedOutageKind{"drop", "dns", make_outage_kind<PartialOutage<Gate::Victims::look_ups>>},
    NamedOutageKind{"drop", "portal", make_outage_kind<FirstHopOutage<Access::State::portal>>},
    NamedOutageKind{"return", "same", make_outage_kind<SameComeback>},
    NamedOutageKind{"return", "new-address", make_outage_kind<NewAddressComeback>},
    NamedOutageKind{"return", "forgotten", make_outage_kind<ForgottenComeback>},
};

ChosenKind choose_kind(std::string_view key, std::string_view word, const Variation& variation,
                       OutageSite& site) {
  for (const NamedOutageKind& row : outage_kind_table)
    if (row.key == key && row.word == word) return {key, row.make(variation, site)};
  throw std::logic_error{"no kind of outage is " + std::string{word}};
}

}  // namespace

OutageKinds outage_kinds_of(const Variation& variation, OutageSite& site) {
  return {choose_kind("drop", to_string(drop_of(variation)), variation, site),
          choose_kind("return", to_string(variation.comeback), variation, site)};
}

OutageSite::OutageSite(Network& network, Seed seed, std::function<void(DeviceId)> sent)
    : network_{network}, seed_{seed}, sent_{std::move(sent)} {}

OutageSite::~OutageSite() = default;

Gate& OutageSite::gate() {
  if (!gate_) gate_ = make_gate(network_.backbone(), derive_seed(seed_, "fades"), sent_);
  return *gate_;
}

void OutageSite::unplug(DeviceId device, bool unplugged) {
  if (unplugged ? unplugged_.insert(device).second : unplugged_.erase(device) > 0)
    network_.set_link(device, !unplugged);
}

}  // namespace notspot
