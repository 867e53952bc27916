// Listens for commands with ioredis.
const Redis = require("ioredis");
const redis = new Redis({ host: "cloud", keepAlive: Number(process.env.KEEP_ALIVE_MS) });
redis.on("error", (error) => console.error(error.message));
redis.on("message", (_, id) => console.log(JSON.stringify({ event: "command-received", id })));
redis.subscribe("commands", () => console.log("subscribed"));
