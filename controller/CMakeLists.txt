notspot_part(controller)
