notspot_part(importers)
