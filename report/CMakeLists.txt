notspot_part(report)
