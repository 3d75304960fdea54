// Loaded into Playwright's driver. When its pipes to the driver close, Chrome lets go of the requests that wait at the
// gate, so a driver that is killed would have them sent. A small shell therefore holds those pipes open too, and kills
// the browser once the driver has gone. On Windows, Node has the system end the browser along with the driver.
const programs = require("node:child_process");

// The shell's input ends with the driver, however that goes. The browser leads a process group of its own.
const WAIT_AND_KILL = 'read -r nothing; kill -s KILL -- "-$1"';

function keep(browser) {
  // By number, since Node stops reading from a stream that it hands on.
  const pipes = browser.stdio.slice(3).map((pipe) => pipe._handle.fd);
  const keeper = spawn("/bin/sh", ["-c", WAIT_AND_KILL, "keeper", String(browser.pid)], {
    stdio: ["pipe", "ignore", "ignore", ...pipes],
    detached: true,
  });
  keeper.on("error", () => browser.kill("SIGKILL")); // Better no browser than an unkept one.
  browser.on("exit", () => keeper.kill("SIGKILL")); // Its number may now be given to another.
}

const { spawn } = programs;
if (process.platform !== "win32") {
  programs.spawn = (...command) => {
    const started = spawn(...command);
    if (started.pid && started.spawnargs.includes("--remote-debugging-pipe")) keep(started);
    return started;
  };
}
