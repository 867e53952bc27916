notspot_part(generator)
