# A van drives from one mast to the next, and through an underpass. The report's map shows the
# handover and the outage. To see where data is lost, add:
#   --set 'app.faults=[offline-data-not-cached]'
notspot: 1
name: two-masts
origin: {lat: 45.27, lon: 13.71}

stations:
  harbour: {at: [0, 300], range: 3000}
  hill:    {at: [3000, 700], range: 3000}
obstacles:
  underpass: {tunnel: [[2200, 100], [2600, 300]], width: 12}
radio:
  handover: on
  shadowing: {deviation: 2dB, distance: 200m}
  fading: 4

devices:
  van: {link: lte, at: [200, 0]}
  cloud: {}

process:
  start: coast-road
  steps:
    coast-road: {duration: 2min, at: [1400, -100]}
    ring-road:  {duration: 1min, at: [2200, 100]}
    queue:      {duration: 100s, at: [2600, 300]}
    depot:      {duration: 40s,  at: [3100, 400]}
  transitions: [coast-road -> ring-road -> queue -> depot]

app: {sample: 5s}
log-events: [link-flow]
