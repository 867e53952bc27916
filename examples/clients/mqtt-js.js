// MQTT.js: a lasting session. It queues while it is offline, and reconnects by itself.
const mqtt = require("mqtt");
const { complain, onEachReading, tellUser, untilItWorks } = require("./reading.js");

const client = mqtt.connect("mqtt://cloud", {
  clientId: "truck",
  clean: false,
  keepalive: 5,
  connectTimeout: 5000,
});
client.on("connect", () => tellUser("online"));
client.on("offline", () => tellUser("offline"));
client.on("error", complain);
onEachReading((id) =>
  untilItWorks(() => client.publishAsync("readings", id, { qos: Number(process.env.QOS) })),
);
