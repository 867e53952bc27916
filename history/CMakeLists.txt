notspot_part(history)
