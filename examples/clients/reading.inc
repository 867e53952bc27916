// What the drivers in C share.
#pragma once

#include <stdio.h>
#include <time.h>

static inline void tell_user(const char* state) {
  printf("{\"event\": \"told-user\", \"state\": \"%s\"}\n", state);
}

static inline void tell_of_reading(int id) {
  printf("{\"event\": \"produced\", \"id\": %d}\n", id);
}

static inline void wait_for_next_reading(void) { nanosleep(&(struct timespec){.tv_sec = 2}, NULL); }
