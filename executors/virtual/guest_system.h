// Makes a bare guest into a machine much like its host. All of this runs in the guest, as root.
#pragma once

#include "executors/virtual/guest_link.h"

namespace notspot {

// Puts the host's files under a writable layer in memory, and mounts /proc, /sys and /dev.
void mount_guest_system();

// One of those that are character devices. No program can open it after us.
Descriptor open_host_descriptor(GuestDescriptor which);

// One of those that are folders. It is mounted nowhere, so only this descriptor leads to it.
Descriptor open_host_folder(GuestDescriptor which, bool writable);

// Takes the host user's ids, for programs to inherit, and the right to run ahead of any of them.
void become_harness(const GuestMessage& identity);

}  // namespace notspot
