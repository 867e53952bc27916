notspot_part(executors)
