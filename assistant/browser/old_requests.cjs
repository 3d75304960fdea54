// Loaded into Playwright's driver. That keeps up to 10,000 requests of a tab, here and in Python, which is some 350 MB,
// and has no way to let one go. So when a tab moves on, those of its earlier pages are dropped as Playwright would
// drop them at that limit. The latest hundred always stay, as they do for `page.requests()`.
const path = require("node:path");

const LATEST = 100;

function dropEarlierPages(record) {
  const request = record._object;
  if (record._type !== "Request" || !request.isNavigationRequest() || request.frame().parentFrame()) return;
  const records = [...record._parent._dispatchers.values()].filter((each) => each._type === "Request");
  const shown = records.findIndex((each) => each._object === request.frame()._currentDocument.request);
  for (const old of records.slice(0, Math.max(0, Math.min(shown, records.length - LATEST)))) old._dispose("gc");
}

// These names are Playwright's own. In a version that has others, only the saving is lost.
function wherePossible(action) {
  try {
    action();
  } catch {}
}

wherePossible(() => {
  const bundle = require(path.join(path.dirname(process.argv[1]), "lib", "coreBundle"));
  const connection = bundle.server.DispatcherConnection.prototype;
  const register = connection.registerDispatcher;
  if (!register) return;
  connection.registerDispatcher = function (record) {
    register.call(this, record);
    wherePossible(() => dropEarlierPages(record));
  };
});
