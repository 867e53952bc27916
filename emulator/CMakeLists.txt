notspot_part(emulator)

# notspot works around faults of ns-3, and those differ from one version to the next.
find_file(NOTSPOT_NS3_VERSION_HEADER ns3/version-defines.h)
set(version "")
if(NOTSPOT_NS3_VERSION_HEADER)
  file(STRINGS ${NOTSPOT_NS3_VERSION_HEADER} version REGEX "^#define NS3_VERSION_MINOR ")
  string(REGEX REPLACE ".*MINOR " "3." version "${version}")
endif()
if(NOT version MATCHES "^3\\.(37|43)$")
  message(WARNING "notspot is tested with ns-3 3.37 and 3.43, and this is ns-3 ${version}. "
                  "Run './dev test' before you trust a verdict.")
endif()
