find_package(pugixml REQUIRED)

notspot_part(controller pugixml::pugixml)
