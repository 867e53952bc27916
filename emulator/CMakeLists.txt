notspot_part(emulator)
