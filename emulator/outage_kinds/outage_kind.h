// What an outage does to a device. When it does so is for Outages to say.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/random.h"
#include "history/event.h"
#include "model/scenario.h"

namespace notspot {

class Gate;
class Network;

// What the kinds of one trial act on.
class OutageSite {
 public:
  // `sent` is as for make_gate().
  OutageSite(Network& network, Seed seed, std::function<void(DeviceId)> sent);
  ~OutageSite();

  Network& network() const { return network_; }
  // It costs time for every packet, so the first call makes it. Call it before any packet flows.
  Gate& gate();
  // The link's own cut, in both directions. Repeating it does nothing.
  void unplug(DeviceId device, bool unplugged);
  bool is_unplugged(DeviceId device) const { return unplugged_.contains(device); }

  // What a kind did as an outage ended, for `link-up`.
  void say(Field field) { said_.push_back(std::move(field)); }
  std::vector<Field> take_said() { return std::exchange(said_, {}); }

 private:
  Network& network_;
  Seed seed_;
  std::function<void(DeviceId)> sent_;
  std::unique_ptr<Gate> gate_;
  std::set<DeviceId> unplugged_;
  std::vector<Field> said_;
};

// Why a part of the variation has touched nothing.
struct Futility {
  std::string why;
  std::string_view key;  // Of `vary`, if it is not the kind's own.
};

// One serves all devices of a trial. For each device, begin() and end() come in turn, however its
// outages overlap.
class OutageKind {
 public:
  virtual ~OutageKind() = default;
  virtual void begin(DeviceId device) = 0;
  virtual void end(DeviceId device) = 0;
  // Asked at the end of a trial in which some link came back.
  virtual std::optional<Futility> futility() const { return std::nullopt; }
};

struct ChosenKind {
  std::string_view key;  // Of `vary`.
  std::unique_ptr<OutageKind> kind;
};

struct OutageKinds {
  ChosenKind drop;      // It begins once a fade is complete.
  ChosenKind comeback;  // Only its end() is called.
};

OutageKinds outage_kinds_of(const Variation& variation, OutageSite& site);

}  // namespace notspot
