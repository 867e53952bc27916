// What the drivers in JavaScript share.
const log = (event, fields) => console.log(JSON.stringify({ event, ...fields }));

exports.tellUser = (state) => log("told-user", { state });

exports.complain = (error) => console.error(`${error.name}: ${error.message}`);

exports.onEachReading = (send) => {
  let made = 0;
  setInterval(() => {
    log("produced", { id: ++made });
    send(`${made}`);
  }, 2000);
};

// For libraries that hand back what they could not deliver.
exports.untilItWorks = (attempt) =>
  attempt().catch((error) => {
    exports.complain(error);
    setTimeout(exports.untilItWorks, 2000, attempt);
  });

// Likewise, but each waits until the one before it has worked.
let turn = Promise.resolve();
exports.inTurn = (attempt) => {
  turn = turn.then(() => new Promise((done) => exports.untilItWorks(() => attempt().then(done))));
};
