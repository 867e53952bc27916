// A temporary folder, removed with the object or with the process, however that ends.
#pragma once

#include <filesystem>

#include "base/system/descriptor.h"

namespace notspot {

class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Descriptor lifeline_;  // Its closing tells the sweeper that we and our workers are gone.
  int sweeper_ = 0;
};

}  // namespace notspot
