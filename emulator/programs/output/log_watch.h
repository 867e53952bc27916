// Says when a log may have grown, so that nobody need look at it in between.
#pragma once

#include <filesystem>

#include "base/system/descriptor.h"

namespace notspot {

class LogWatch {
 public:
  // `name` is relative to `folder`. Neither it nor the folders on its way need exist yet.
  LogWatch(std::filesystem::path folder, std::filesystem::path name);

  // Readable when there is news.
  int descriptor() const { return news_.get(); }
  // Returns whether there was any.
  bool take_news();

 private:
  void watch_way();

  std::filesystem::path folder_;
  std::filesystem::path name_;
  Descriptor news_;
};

}  // namespace notspot
