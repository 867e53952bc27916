// Publishes a reading every second with MQTT.js.
const { RELEASE, QOS, REPEAT } = process.env;
const client = require(`mqtt-${RELEASE}`).connect("mqtt://cloud", {
  clientId: "truck",
  clean: false,
  keepalive: 10,
});
const log = (event, fields) => console.log(JSON.stringify({ event, ...fields }));
client.on("connect", () => log("told-user", { state: "online" }));
client.on("offline", () => log("told-user", { state: "offline" }));
client.on("error", (error) => console.error(error.message));

function publish(id) {
  client.publish("readings", `${id}`, { qos: Number(QOS) }, (error) => {
    if (error && REPEAT) setTimeout(publish, 1000, id);
  });
}

let made = 0;
setInterval(() => {
  log("produced", { id: ++made });
  publish(made);
}, 1000);
