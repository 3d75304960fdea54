// Opens an empty window to the right of the browser's, or over its right edge where the screen has no room.
(browser) => {
  const WIDTH = 400, FRAME = 90, height = Math.min(680, browser.height - FRAME);
  const right = browser.left + browser.width, fits = right + WIDTH <= screen.availLeft + screen.availWidth;
  const left = fits ? right : right - WIDTH - 72;
  open("", "", `popup,width=${WIDTH},height=${height},left=${left},top=${browser.top + browser.height - height - FRAME}`);
};
