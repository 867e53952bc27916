# A tug that takes pallets across a depot, on Wi-Fi with three access points.
#
# No step has an outage: the dead spots follow from the drawing. Measure them, then test them:
#   ./dev survey scenarios/depot.yaml -o depot-surveyed.yaml
#   ./dev run depot-surveyed.yaml
#
#                  +------+ cold store
#                  |      |
#                  +------+                 underpass
#     dock                 hall         ================         yard
#      0                   150         220            340         400   metres
notspot: 1
name: depot

stations:
  dock: {at: [0, 0]}
  hall: {at: [150, 0]}
  yard: {at: [400, 0], range: 80}

obstacles:
  cold-store: {room: [[60, 20], [110, 20], [110, 60], [60, 60]], loss: 30dB}
  fire-wall:  {wall: [[170, 10], [170, 60]], loss: 12dB}
  underpass:  {tunnel: [[220, 0], [340, 0]], width: 8}

devices:
  tug: {link: wifi}
  cloud: {}

process:
  start: load
  steps:
    load:        {duration: 30s,  at: [0, 0]}
    cold-door:   {duration: 40s,  at: [80, 15]}
    cold-store:  {duration: 2min, at: [80, 55]}
    cold-return: {duration: 1min, at: [90, 10]}
    hall:        {duration: 50s,  at: [150, 5]}     # The tug roams on the way here.
    racks:       {duration: 1min, at: [210, 45]}
    ramp:        {duration: 30s,  at: [210, 0]}
    underpass:   {duration: 2min, at: [350, 0]}
    unload:      {duration: 30s,  at: [400, 10]}
  transitions:
    - load -> cold-door -> cold-store -> cold-return -> hall
    - load -> hall
    - hall -> racks -> ramp
    - hall -> ramp -> underpass -> unload
