// Socket.IO: `retries` makes the client send an event until it is acknowledged.
const { io } = require("socket.io-client");
const { complain, onEachReading, tellUser } = require("./reading.js");

const socket = io("http://cloud:3000", { retries: 1e6, ackTimeout: 5000, timeout: 5000 });
socket.on("connect", () => tellUser("online"));
socket.on("disconnect", () => tellUser("offline"));
socket.on("connect_error", complain);
onEachReading((id) => socket.emit("reading", id));
