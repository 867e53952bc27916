# A refrigerated lorry on LTE, which reports its load's temperature on the way to a hospital.
#
# The mast stands on a ridge at [0, 0] and reaches the whole valley. What cuts the link is rock and
# concrete: two motorway tunnels with a gallery between them, the gorge of the old road, and the
# hospital's underground bay.
#
# Try it with a defect switched on:
#   ./dev run scenarios/cold-chain.yaml --set 'app.faults=[offline-data-not-cached]'
notspot: 1
name: cold-chain

devices:
  lorry: {link: {kind: lte, mast: [0, 0], delay: 25ms}}
  cloud: {}

process:
  start: load
  ends: [sign-off]
  steps:
    load:         {duration: 3min, at: [-9000, -2000]}
    ring-road:    {duration: 3min, at: [-6000, -1200], outage: 0.05}

    # The gallery lets some signal in. Road works send traffic off at its slip road.
    west-tunnel:  {duration: 90s,  at: [-4200, -900],  outage: 0.99}
    gallery:      {duration: 20s,  at: [-3800, -850],  outage: 0.7}
    east-tunnel:  {duration: 4min, at: [1000, -700],   outage: 0.99}
    tailback:     {duration: 10min, at: [1300, -680],  outage: 0.99}
    slip-road:    {duration: 30s,  at: [-3500, -1200], outage: 0.6}
    motorway:     {duration: 3min, at: [5200, 300],    outage: 0.05}

    old-road:     {duration: 4min, at: [-2500, -3500], outage: 0.2}
    gorge:        {duration: 5min, at: [1200, -3800],  outage: 0.85}
    villages:     {duration: 6min, at: [5600, -600],   outage: 0.1}

    town:         {duration: 4min, at: [7400, 900]}
    ramp:         {duration: 40s,  at: [7450, 960],    outage: 0.8}
    bay:          {duration: 8min, at: [7480, 990],    outage: 0.97}
    kerbside:     {duration: 5min, at: [7420, 880]}
    sign-off:     {duration: 1min, at: [7400, 860]}
  transitions:
    - load -> ring-road -> west-tunnel -> gallery -> east-tunnel -> motorway -> town
    - east-tunnel -> tailback -> motorway
    - gallery -> slip-road -> old-road
    - ring-road -> old-road -> gorge -> villages -> town
    - town -> ramp -> bay -> sign-off
    - town -> kerbside -> sign-off

# Links are cut for the whole of each crossing, and flicker elsewhere by the step's own outage.
outages: both

app: {sample: 10s, keep-alive: 20s, transactions: {pace: 30s}, faults: []}

expect:
  offline-notice: {within: 60s}
  online-notice: {within: 60s}
  peers-told: {within: 90s}
  cache-holds: {for: 1h}

# The modem rides out 1 s. In 3 s it has a radio link failure, while the MQTT session lives on.
# Those two rush the lorry through the tunnels, and notspot warns of its speed.
vary:
  outage: [as-modelled, 1s, 3s, 30min]
