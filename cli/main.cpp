#include "cli/commands.h"

int main(int argc, char** argv) {
  return static_cast<int>(notspot::dispatch(notspot::all_commands(), argc, argv));
}
