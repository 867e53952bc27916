notspot_part(model)
