notspot_part(history)
add_library(notspot::checks ALIAS notspot_history)
