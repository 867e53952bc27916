// ioredis: commands wait for ever for a connection, and unanswered ones are sent again.
const Redis = require("ioredis");
const { complain, onEachReading, tellUser } = require("./reading.js");

const client = new Redis({
  host: "cloud",
  maxRetriesPerRequest: null,
  connectTimeout: 5000,
  socketTimeout: 5000,
});
client.on("ready", () => tellUser("online"));
client.on("close", () => tellUser("offline"));
client.on("error", complain);
onEachReading((id) => client.rpush("readings", id).catch(complain));
