#include <set>

#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/text.h"

namespace notspot {
namespace {

struct VaryDraft {
  const std::vector<Device>& devices;
  Vary vary;
};

void read_outage_lengths(VaryDraft& draft, const YamlEntry& entry) {
  Vary& vary = draft.vary;
  const std::string as_modelled = "as-modelled";
  std::set<std::optional<Duration>> seen;
  vary.outage.clear();
  for (const YamlEntry& item : read_list(entry)) {
    std::optional<Duration> length;
    if (nearest(item.value.text, {as_modelled}))
      read_one_of(item, {as_modelled});
    else
      length = read_duration(item, std::chrono::milliseconds{1});
    if (!seen.insert(length).second) reject(item, "this length is in the list twice", "remove one");
    vary.outage.push_back(length);
  }
  if (vary.outage.empty())
    reject(entry, "'outage' lists no length", "such as [as-modelled, 10min]");
}

const KeyTable<VaryDraft> vary_keys{
    "vary",
    {{"outage", "the lengths to which every crossing is scaled", read_outage_lengths},
     {"restart", "the programs that are restarted in the middle of every crossing",
      [](VaryDraft& d, const YamlEntry& e) {
        d.vary.restart = read_restart_variations(e, d.devices);
      }}}};

}  // namespace

Vary read_vary(const YamlEntry& entry, const std::vector<Device>& devices) {
  VaryDraft draft{devices};
  read_keys(entry.value, vary_keys, draft);
  return draft.vary;
}

}  // namespace notspot
