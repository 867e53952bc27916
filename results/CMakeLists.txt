notspot_part(results)
