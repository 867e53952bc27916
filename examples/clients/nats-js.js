// NATS.js: JetStream, with an id for each message, which is published until it is acknowledged.
const { jetstream } = require("@nats-io/jetstream");
const { connect } = require("@nats-io/transport-node");
const { complain, inTurn, onEachReading, tellUser } = require("./reading.js");

const connected = connect({
  servers: "cloud",
  maxReconnectAttempts: -1,
  waitOnFirstConnect: true,
  pingInterval: 5000,
  timeout: 5000,
});
connected.then(async (connection) => {
  tellUser("online");
  connection.closed().then((error) => complain(error ?? new Error("closed for good")));
  for await (const { type } of connection.status()) {
    if (type === "disconnect") tellUser("offline");
    if (type === "reconnect") tellUser("online");
  }
});

const stream = connected.then((connection) => jetstream(connection));
onEachReading((id) => inTurn(async () => (await stream).publish("readings", id, { msgID: id })));
