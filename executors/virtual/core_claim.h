// Gives each guest on this machine a core of its own, for as long as there are enough.
#pragma once

#include "base/system/descriptor.h"

namespace notspot {

// A guest's kernel and its processes take turns at every system call, which costs half as much on
// one core as on two. The claim ends with this object or with the process, and leaves no file.
class CoreClaim {
 public:
  CoreClaim();

  // Holds the calling process to the core.
  void pin() const;

 private:
  Descriptor name_;
  int core_ = -1;
};

}  // namespace notspot
