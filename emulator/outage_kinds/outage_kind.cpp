#include "emulator/outage_kinds/outage_kind.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "emulator/links/gate.h"
#include "emulator/network.h"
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

// The rows of a key stand together, its default first.
constexpr std::array outage_kind_table{
    NamedOutageKind{"drop", "silent", make_outage_kind<SilentOutage>},
    NamedOutageKind{"drop", "reset", make_outage_kind<ResetOutage>},
};

}  // namespace

OutageKinds outage_kinds_of(const Variation& variation, OutageSite& site) {
  const std::vector<VariationPart> parts = variation_parts(variation);
  OutageKinds chosen;
  std::string_view key;
  for (const NamedOutageKind& first : outage_kind_table) {
    if (std::exchange(key, first.key) == first.key) continue;
    const auto part = std::ranges::find(parts, key, &VariationPart::key);
    const std::string word{part == parts.end() ? first.word : part->value};
    const auto* row = std::ranges::find_if(
        outage_kind_table, [&](auto& kind) { return kind.key == key && kind.word == word; });
    if (row == outage_kind_table.end()) throw std::logic_error{"no kind of outage is " + word};
    chosen.kinds.push_back(row->make(variation, site));
    if (row != &first) chosen.fields.push_back(Field::text(std::string{key}, word));
  }
  return chosen;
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
