// Log-normal shadowing whose correlation falls as exp(-distance / D), after Gudmundson. That is the
// law of ns-3's 3GPP models. Theirs follows from the order of the packets, but outages must be
// known before a run, so this one follows from the place.
#pragma once

#include <vector>

#include "base/random.h"
#include "model/field/site.h"

namespace notspot {

class ShadowMap {
 public:
  ShadowMap(const Shadowing& law, Seed seed);

  // Over all seeds, it is normally distributed around 0.
  double loss_db(const Position& at) const;

 private:
  struct Wave {
    double along_x = 0;  // In radians a metre.
    double along_y = 0;
    double phase = 0;
  };

  std::vector<Wave> waves_;
  double amplitude_db_;
};

// How far the median of a fading signal lies below its mean.
double median_fade_db(int nakagami_m);

}  // namespace notspot
