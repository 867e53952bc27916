// Compiled into each program that links notspot::executors, to tell it where the guest kernel is.

extern "C" __attribute__((weak)) const char* notspot_guest_kernel_place() {
  return NOTSPOT_GUEST_KERNEL_PLACE;
}
