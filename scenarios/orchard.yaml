# A sprayer and four soil probes in an orchard, all on one 802.15.4 channel.
#
# The border router hangs on the packing shed at [0, 0]. The sprayer loses it under the wet canopy of
# the old pears, behind the dyke and in the steel wash bay. The probes stay online, and have to share
# 250 kbit/s with the sprayer's backlog when it returns.
#
# Try it with a defect switched on:
#   ./dev run scenarios/orchard.yaml --set 'app.faults=[offline-data-not-cached]'
notspot: 1
name: orchard

devices:
  sprayer:     {link: lr-wpan}
  probe-north: {link: lr-wpan, at: [10, 120]}
  probe-east:  {link: lr-wpan, at: [130, 20]}
  probe-south: {link: lr-wpan, at: [30, -110]}
  probe-west:  {link: lr-wpan, at: [-90, -10]}
  farm-server: {}

process:
  start: shed
  ends: [park]
  steps:
    shed:        {duration: 1min, at: [5, 0]}
    fill-tank:   {duration: 2min, at: [12, -8]}
    headland:    {duration: 40s,  at: [35, 10],   outage: 0.05}
    apples:      {duration: 4min, at: [70, 60],   outage: 0.15}

    # The old pears are entered from the apples or the headland, and left by the gate or the dyke.
    pears-north: {duration: 2min, at: [100, 70],  outage: 0.8}
    pears-south: {duration: 2min, at: [100, -10], outage: 0.8}
    old-pears:   {duration: 5min, at: [125, 35],  outage: 0.95}
    field-gate:  {duration: 30s,  at: [95, 25],   outage: 0.6}
    dyke:        {duration: 3min, at: [110, -70], outage: 0.9}

    cherries:    {duration: 3min, at: [50, -60],  outage: 0.2}
    track:       {duration: 1min, at: [15, -15]}
    wash-bay:    {duration: 4min, at: [-20, -20], outage: 0.9}
    park:        {duration: 1min, at: [-5, 5]}
  transitions:
    - shed -> fill-tank -> headland -> apples -> pears-north -> old-pears
    - headland -> pears-south -> old-pears
    - old-pears -> field-gate -> track
    - old-pears -> dyke -> cherries -> track
    - {from: track, to: fill-tank, id: tank-empty}
    - track -> wash-bay -> park
    - track -> park

# Links are cut for the whole of each crossing, and flicker elsewhere by the step's own outage.
outages: both

app: {sample: 5s, transactions: {pace: 20s}, faults: []}

expect:
  offline-notice: {within: 60s}
  online-notice: {within: 60s}
  peers-told: {within: 90s}
  cache-holds: {for: 1h}

vary:
  outage: [as-modelled, 5s, 45min]
