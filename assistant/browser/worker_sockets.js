// Playwright routes a page's sockets but not a worker's. So a worker's messages each ask the gate first,
// as a request to an address that the assistant answers itself. No answer means no.
(checkpoint) => {
  const send = WebSocket.prototype.send, ask = fetch.bind(self), queues = new WeakMap();
  WebSocket.prototype.send = function (message) {
    const verdict = ask(origin + checkpoint + encodeURIComponent(this.url), { method: "POST", body: message, mode: "no-cors" });
    const turn = Promise.allSettled([queues.get(this), verdict]).then(([, { status }]) => {
      if (status === "fulfilled" && this.readyState === WebSocket.OPEN) send.call(this, message);
    });
    queues.set(this, turn);
  };
};
