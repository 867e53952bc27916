# A forklift's scanner on Wi-Fi, through one order in a warehouse.
#
# Steel and concrete make three dead spots: the freezer, the goods lift with the basement, and the
# far end of the yard. The access point hangs at [0, 0], over the dock.
#
# Try it with a defect switched on:
#   ./dev run scenarios/warehouse.yaml --set 'app.faults=[offline-data-not-cached]'
notspot: 1
name: warehouse
threshold: 0.5
criterion: all-border-pairs

devices:
  forklift: {link: wifi}
  cloud: {}

process:
  start: dock
  ends: [park]
  steps:
    dock:         {duration: 30s,  at: [0, 0]}
    take-order:   {duration: 20s,  at: [6, 4]}
    aisle-a:      {duration: 40s,  at: [24, 14],   outage: 0.1}
    aisle-b:      {duration: 40s,  at: [24, -14],  outage: 0.1}

    # The freezer has a door on aisle A and a hatch on aisle B; one leaves by the ramp or the airlock.
    freezer-door: {duration: 20s,  at: [42, 16],   outage: 0.7}
    hatch:        {duration: 20s,  at: [42, -4],   outage: 0.7}
    freezer:      {duration: 2min, at: [56, 8],    outage: 0.95}
    deep-freeze:  {duration: 3min, at: [68, 16],   outage: 0.99}
    ramp:         {duration: 30s,  at: [58, -12],  outage: 0.8}
    airlock:      {duration: 25s,  at: [50, 26],   outage: 0.75}
    defrost:      {duration: 45s,  at: [34, 30],   outage: 0.2}

    # The basement is reached by the lift or a chute, and has a service ramp out.
    lift-call:    {duration: 20s,  at: [30, -28],  outage: 0.3}
    lift:         {duration: 40s,  at: [36, -34],  outage: 0.9}
    chute:        {duration: 30s,  at: [20, -36],  outage: 0.6}
    basement:     {duration: 90s,  at: [30, -44],  outage: 0.85}
    lift-up:      {duration: 40s,  at: [36, -36],  outage: 0.9}
    service-ramp: {duration: 35s,  at: [12, -46],  outage: 0.65}

    weigh:        {duration: 30s,  at: [12, -8]}
    wrap:         {duration: 45s,  at: [4, -14]}

    gate:         {duration: 20s,  at: [-20, -10], outage: 0.2}
    yard:         {duration: 1min, at: [-60, -20], outage: 0.6}
    trailer:      {duration: 2min, at: [-80, -24], outage: 0.9}

    sign-off:     {duration: 20s,  at: [-6, 2]}
    park:         {duration: 30s,  at: [-4, 10]}
  transitions:
    - dock -> take-order
    - take-order -> aisle-a -> freezer-door -> freezer
    - take-order -> aisle-b -> hatch -> freezer
    - freezer -> deep-freeze -> airlock -> defrost -> weigh
    - freezer -> ramp -> weigh
    - aisle-a -> lift-call -> lift -> basement
    - aisle-b -> chute -> basement
    - basement -> lift-up -> weigh
    - basement -> service-ramp -> wrap
    - weigh -> wrap
    - {from: weigh, to: take-order, id: wrong-pallet}
    - wrap -> sign-off -> park
    - wrap -> gate -> yard -> trailer -> sign-off
    - {from: yard, to: sign-off, id: leave-it-outside}
    - {from: take-order, to: park, id: nothing-to-do}

# Links are cut for the whole of each crossing, and flicker elsewhere by the step's own outage.
outages: both

app: {sample: 1s, faults: []}

expect:
  offline-notice: {within: 60s}
  online-notice: {within: 60s}
  peers-told: {within: 90s}
  cache-holds: {for: 1h}

vary:
  outage: [as-modelled, 5s, 10min]
