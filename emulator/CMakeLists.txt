# Debian's CMake and pkg-config files for ns-3 are broken, so each module is looked up by name.
foreach(module core network internet mobility propagation point-to-point traffic-control
               virtual-net-device wifi spectrum lte lr-wpan sixlowpan)
  find_library(NS3_${module} ns3-${module} REQUIRED)
  list(APPEND ns3_libraries ${NS3_${module}})
endforeach()
find_library(MNL mnl REQUIRED)

notspot_part(emulator ${ns3_libraries} ${MNL} ${RE2})
