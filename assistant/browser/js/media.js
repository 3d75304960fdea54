// Video and audio.
{
  const PLAY_PATIENCE = 5000;
  const stateOf = (player) => ({
    kind: player.localName, paused: player.paused, muted: player.muted, position: player.currentTime, speed: player.playbackRate,
    length: Number.isFinite(player.duration) ? player.duration : null,
    full: Boolean(document.fullscreenElement) && isInside(player, document.fullscreenElement.getRootNode().fullscreenElement),
  });
  const atMost = (work) => Promise.race([work, new Promise((resume) => hooks.setTimeout(resume, PLAY_PATIENCE))]);
  const once = (player, type) => atMost(new Promise((resume) => player.addEventListener(type, resume, { once: true })));

  /** Each player, with how much it looks like the one that is meant: audible, then begun, then large. */
  api.players = () =>
    deepElements("video, audio")
      .filter((player) => isVisible(player) || (player.localName === "audio" && player.currentSrc))
      .map((player) => ({ id: idOf(player), rank: [!player.paused && !player.muted, player.currentTime > 0 && !player.loop, player.offsetWidth * player.offsetHeight] }));

  const COMMANDS = {
    play: (player) => atMost(player.play()),
    pause: (player) => player.pause(),
    mute: (player) => (player.muted = true),
    unmute: (player) => ((player.muted = false), (player.volume ||= 1)),
    full_screen: (player) => player.requestFullscreen(),
    leave_full_screen: () => document.fullscreenElement && document.exitFullscreen(),
    speed: (player, rate) => (player.playbackRate = rate),
    seek: (player, seconds) => ((player.currentTime = seconds), once(player, "seeked")),
    load: (player) => player.readyState || ((player.preload = "metadata"), once(player, "loadedmetadata")),
  };

  api.player = onElement(stateOf);
  /** Returns the browser's reason if it refuses. */
  api.command = onElement(async (player, name, amount) => {
    try {
      await COMMANDS[name](player, amount);
      return "";
    } catch (error) {
      return error.message;
    }
  });
}
