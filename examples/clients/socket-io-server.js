const { Server } = require("socket.io");

const server = new Server(3000, { serveClient: false, pingInterval: 5000, pingTimeout: 5000 });
server.on("connection", (socket) =>
  socket.on("reading", (id, acknowledge) => {
    console.log(id);
    acknowledge();
  }),
);
