// node-redis: it queues while it is offline, and hands back what a lost connection left unanswered.
const { createClient } = require("redis");
const { complain, inTurn, onEachReading, tellUser, untilItWorks } = require("./reading.js");

const client = createClient({
  url: "redis://cloud",
  pingInterval: 3000,
  socket: { socketTimeout: 5000, reconnectStrategy: () => 2000 },
});
client.on("ready", () => tellUser("online"));
client.on("reconnecting", () => tellUser("offline"));
client.on("error", complain);
client.connect();
// Each write starts `socketTimeout` afresh, so commands go one at a time.
const send = process.env.AT_ONCE ? untilItWorks : inTurn;
onEachReading((id) => send(() => client.rPush("readings", id)));
