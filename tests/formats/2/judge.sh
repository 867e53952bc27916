grep -q link-down "$1"
