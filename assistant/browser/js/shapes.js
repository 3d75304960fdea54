// What an inline <svg> shows, told from its ink alone. A wrong name is worse than none, so every rule is narrow.

/** `read(cells)` for the cells that an svg inks, on a square grid that its drawing fills. Equal drawings are read once. */
function inkReader(read) {
  const SIZE = 48, MOST_PARTS = 24, LONGEST_MARKUP = 8000, FAINT = 0.35, MOST_KEPT = 1000, LARGEST_PX = 128;
  const SHAPES = "path, line, polyline, polygon, rect, circle, ellipse", UNREADABLE = "use, text, image, foreignObject, svg, [mask]";
  const known = new Map();
  let canvas;

  function outlineOf(part, style) {
    const [x, y, width, height, cx, cy, x1, y1, x2, y2] = ["x", "y", "width", "height", "cx", "cy", "x1", "y1", "x2", "y2"].map((name) => part[name]?.baseVal.value);
    if (part.localName === "path") return style.d?.match(/"(.*)"/)?.[1] ?? part.getAttribute("d") ?? "";
    if (part.localName === "line") return `M${x1} ${y1} ${x2} ${y2}`;
    if (part.points) return `M${part.getAttribute("points")}${part.localName === "polygon" ? "z" : ""}`;
    const rx = (part.r ?? part.rx).baseVal.value, ry = part.ry?.baseVal.value || rx;
    if (part.localName !== "rect") return `M${cx - rx} ${cy}a${rx} ${ry} 0 0 0 ${2 * rx} 0a${rx} ${ry} 0 0 0 ${-2 * rx} 0z`;
    const r = Math.min(rx || ry, width / 2, height / 2), arc = `a${r} ${r} 0 0 1`;
    return `M${x + r} ${y}H${x + width - r}${arc} ${r} ${r}V${y + height - r}${arc} ${-r} ${r}H${x + r}${arc} ${-r} ${-r}V${y + r}${arc} ${r} ${-r}z`;
  }

  /** Only what is inside the svg counts, since a row's buttons may be faded out until the pointer comes. */
  function opacityIn(svg, part) {
    if (part === svg) return 1;
    const style = getComputedStyle(part);
    return style.display === "none" ? 0 : style.opacity * opacityIn(svg, part.parentElement);
  }

  /** How each part is painted. Markup is not enough: a style sheet can turn a plus into a cross. */
  function paintsOf(svg, box) {
    const parts = [...svg.querySelectorAll(SHAPES)].filter((part) => part instanceof SVGElement && !part.closest("defs, clipPath, mask, symbol, marker, pattern"));
    if (parts.length > MOST_PARTS || svg.querySelector(UNREADABLE) || svg.innerHTML.length > LONGEST_MARKUP) return [];
    const shown = (colour, opacity) => (opacity < FAINT || /^none|^rgba.*, 0\)/.test(colour) ? "" : colour);
    const paints = [];
    for (const part of parts) {
      const style = getComputedStyle(part), matrix = part.getScreenCTM(), opacity = opacityIn(svg, part);
      if (!matrix || style.visibility !== "visible") continue;
      const fill = shown(style.fill, style.fillOpacity * opacity), stroke = shown(style.stroke, style.strokeOpacity * opacity);
      if (!fill && !stroke) continue;
      if (stroke && style.strokeDasharray !== "none") return [];
      paints.push({
        outline: outlineOf(part, style),
        matrix: [matrix.a, matrix.b, matrix.c, matrix.d, matrix.e - box.x, matrix.f - box.y].map((value, at) => +value.toFixed(at < 4 ? 5 : 2)),
        fill: fill && style.fillRule,
        pen: stroke && { lineWidth: parseFloat(style.strokeWidth) || 1e-6, lineCap: style.strokeLinecap, lineJoin: style.strokeLinejoin, miterLimit: 4 },
        colour: stroke || fill,
      });
    }
    return paints;
  }

  /** The inked cells of the square around a point. A second colour cuts into the first, as a white plus does on a blue disc. */
  function draw(paints, x, y, side, leastInk) {
    canvas ??= new OffscreenCanvas(SIZE, SIZE).getContext("2d", { willReadFrequently: true });
    canvas.reset();
    canvas.fillRect(0, 0, SIZE, SIZE);
    canvas.globalCompositeOperation = "lighter";
    for (const { outline, matrix, fill, pen, colour } of paints) {
      const path = new Path2D(outline), scale = SIZE / side;
      canvas.fillStyle = canvas.strokeStyle = colour === paints[0].colour ? "#f00" : "#0f0";
      canvas.setTransform(scale, 0, 0, scale, SIZE / 2 - x * scale, SIZE / 2 - y * scale);
      canvas.transform(...matrix);
      if (fill) canvas.fill(path, fill);
      if (pen) Object.assign(canvas, pen).stroke(path);
    }
    const { data } = canvas.getImageData(0, 0, SIZE, SIZE), cells = [];
    for (let at = 0; at < SIZE * SIZE; at++) {
      if (Math.abs(data[4 * at] - data[4 * at + 1]) >= leastInk) cells.push({ x: at % SIZE, y: Math.floor(at / SIZE) });
    }
    return cells;
  }

  function inkOf(paints, box) {
    const side = Math.max(box.width, box.height), cell = side / SIZE;
    const rough = draw(paints, box.width / 2, box.height / 2, side, 32);
    if (!rough.length) return [];
    const { x, y, size } = figureOf(rough), shift = (at) => (at + 0.5 - SIZE / 2) * cell;
    return draw(paints, box.width / 2 + shift(x), box.height / 2 + shift(y), size * cell * 1.05, 128);
  }

  return (svg) => {
    const box = svg.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 2 || Math.max(box.width, box.height) > LARGEST_PX) return "";
    const paints = paintsOf(svg, box), key = JSON.stringify([paints, Math.round(box.width), Math.round(box.height)]);
    if (known.size > MOST_KEPT) known.clear();
    if (!known.has(key)) known.set(key, read(inkOf(paints, box)));
    return known.get(key);
  };
}

/** Some cells, with their box and its middle. */
function figureOf(cells) {
  let left = Infinity, right = -Infinity, top = Infinity, bottom = -Infinity;
  for (const { x, y } of cells) {
    left = Math.min(left, x), right = Math.max(right, x);
    top = Math.min(top, y), bottom = Math.max(bottom, y);
  }
  const width = right - left + 1, height = bottom - top + 1;
  return { cells, left, right, top, bottom, width, height, size: Math.max(width, height), x: (left + right) / 2, y: (top + bottom) / 2, density: cells.length / width / height };
}

/** "edit", "add", "delete", "more", "close", "menu" or "search" for an svg that plainly shows that, or else "". */
const shapeName = (() => {
  const ROW = 64, SPECK = 4;
  const indexOf = ({ x, y }) => (y + 1) * ROW + x + 1;
  const within = (value, least, most) => value >= least && value <= most;
  const spread = (values) => Math.max(...values) - Math.min(...values);
  const isSquarish = (figure) => within(figure.width / figure.height, 0.85, 1.18);
  const isRound = (figure) => isSquarish(figure) && within(figure.density, 0.7, 0.86);
  const joined = (figures) => figureOf(figures.flatMap((figure) => figure.cells));
  /** Turned by 45 degrees, so that the lower left comes to the top. */
  const turned = (figure) => figureOf(figure.cells.map(({ x, y }) => ({ x: (x + y) / Math.SQRT2, y: (x - y) / Math.SQRT2 })));

  /** The groups of cells that touch, largest first. */
  function piecesOf(cells) {
    const waiting = new Array(ROW * ROW), pieces = [];
    for (const cell of cells) waiting[indexOf(cell)] = cell;
    for (const first of cells) {
      if (!waiting[indexOf(first)]) continue;
      waiting[indexOf(first)] = null;
      const piece = [first];
      for (const cell of piece) {
        for (const step of [-1, 1, -ROW, ROW]) {
          const next = indexOf(cell) + step;
          if (waiting[next]) piece.push(waiting[next]);
          waiting[next] = null;
        }
      }
      if (piece.length >= SPECK) pieces.push(figureOf(piece));
    }
    return pieces.sort((one, other) => other.cells.length - one.cells.length);
  }

  function holesOf(figure) {
    const inked = new Set(figure.cells.map(indexOf)), blank = [];
    for (let y = figure.top; y <= figure.bottom; y++) {
      for (let x = figure.left; x <= figure.right; x++) if (!inked.has(indexOf({ x, y }))) blank.push({ x, y });
    }
    return piecesOf(blank).filter((gap) => gap.left > figure.left && gap.right < figure.right && gap.top > figure.top && gap.bottom < figure.bottom);
  }

  /** A figure cut into strips from top to bottom. A strip without ink is null. */
  function stripsOf(figure, count) {
    const strips = upTo(count).map(() => []);
    for (const cell of figure.cells) strips[Math.floor(((cell.y - figure.top + 0.5) / figure.height) * count)].push(cell);
    return strips.map((cells) => (cells.length ? figureOf(cells) : null));
  }

  /** Two bars of one length and of even thickness that meet in the middle. */
  function isPlus(figure) {
    if (!isSquarish(figure)) return false;
    const offsets = figure.cells.map(({ x, y }) => [Math.abs(x - figure.x), Math.abs(y - figure.y)]);
    const reach = Math.max(...offsets.map((offset) => Math.min(...offset))) + 0.5;
    const thickness = figure.size - Math.sqrt(Math.max(figure.size ** 2 - figure.cells.length, 0));
    return thickness < 0.36 * figure.size && 2 * reach <= thickness * 1.15 + 1.8;
  }

  /** Three equal pieces, evenly spaced along x or y. */
  function isTriple(pieces, along, across) {
    if (pieces.length !== 3) return false;
    const [first, middle, last] = pieces.map((piece) => piece[along]).sort((one, other) => one - other);
    const agree = (measure) => spread(pieces.map((piece) => piece[measure])) <= 2;
    return agree(across) && agree("width") && agree("height") && Math.abs(first + last - 2 * middle) <= 2;
  }

  /** A disc, a ring or a small square, but not a letter. */
  function isDot(piece) {
    const radius = 0.4 * Math.min(piece.width, piece.height);
    const core = joined([piece, ...holesOf(piece)]).cells.filter(({ x, y }) => Math.hypot(x - piece.x, y - piece.y) <= radius);
    return within(piece.width / piece.height, 0.74, 1.35) && core.length > 0.9 * Math.PI * radius ** 2 - 2;
  }

  function isDots(pieces) {
    return (isTriple(pieces, "x", "y") || isTriple(pieces, "y", "x")) && pieces.every(isDot);
  }

  function isBars(pieces) {
    return isTriple(pieces, "y", "x") && pieces.every((bar) => bar.width > 4.5 * bar.height && bar.density > 0.8);
  }

  function markName(pieces) {
    const isSolid = pieces.length === 1 && !holesOf(pieces[0]).length;
    if (isSolid && isPlus(pieces[0])) return "add";
    if (isSolid && isPlus(turned(pieces[0]))) return "close";
    if (pieces.length && isPencil(joined(pieces))) return "edit";
    return isDots(pieces) ? "more" : "";
  }

  /** The pieces in the middle of a circle or square, whether drawn inside it or cut out of it. */
  function framedPieces(pieces, whole) {
    const frame = pieces.find((piece) => piece.width === whole.width && piece.height === whole.height);
    if (!frame || !isSquarish(frame)) return [];
    const holes = holesOf(frame), filled = joined([frame, ...holes]), strips = stripsOf(filled, 8);
    const isEven = strips.every((strip, at) => strip && Math.abs(strip.x - frame.x) <= 1 && Math.abs(strip.width - strips[7 - at]?.width) <= 4);
    if (!isEven || filled.density < 0.74 || (pieces.length > 1 && holes.length !== 1)) return [];
    const inner = pieces.length > 1 ? pieces.filter((piece) => piece !== frame) : holes, mark = joined(inner);
    return Math.hypot(mark.x - frame.x, mark.y - frame.y) <= 1.5 && mark.size > 0.25 * frame.size ? inner : [];
  }

  /** An empty ring with one straight handle that slants down. */
  function isMagnifier(whole) {
    const holes = holesOf(whole), [lens] = holes;
    if (holes.length !== 1 || !isSquarish(whole) || !isRound(lens) || lens.size < 0.4 * whole.size) return false;
    const radius = lens.size / 2 + lens.top - whole.top + 1.5, side = Math.sign(whole.x - lens.x);
    const handle = whole.cells.filter(({ x, y }) => Math.hypot(x - lens.x, y - lens.y) > radius);
    const isOnDiagonal = ({ x, y }) => y > lens.y && Math.abs(side * (x - lens.x) - (y - lens.y)) < 0.17 * whole.size;
    const isEmpty = lens.cells.some(({ x, y }) => Math.hypot(x - lens.x, y - lens.y) < 1);
    return isEmpty && whole.bottom - lens.y > radius + 0.03 * whole.size && handle.every(isOnDiagonal);
  }

  /** A bin may bear ribs or a cross. With an arrow it restores, and with a pocket it is a bag. */
  function hasEmblem(pieces, whole) {
    const marks = [...pieces, ...holesOf(whole)].filter((mark) => mark.y > whole.y && mark.height < 0.5 * whole.height);
    return marks.some((mark) => mark.height < 2 * mark.width && !isPlus(turned(mark)));
  }

  /** A handle on a lid, which is wider than the flat-bottomed body under it. */
  function isBin(whole) {
    if (!within(whole.width / whole.height, 0.65, 1.05)) return false;
    const strips = stripsOf(whole, 20);
    if (strips.some((strip) => strip && Math.abs(strip.x - whole.x) > 1.5)) return false;
    const widths = strips.map((strip) => (strip?.width ?? 0) / whole.width), body = widths.slice(8, 18);
    const lid = widths.findIndex((width) => width > 0.94);
    const tapers = body.every((width, at) => !at || within(body[at - 1] - width, -0.03, 0.07));
    return within(lid, 1, 5) && within(widths[0], 0.2, 0.6) && within(body[0], 0.66, 0.92) && tapers && body.at(-1) > 0.55 && widths[19] > 0.45;
  }

  /** A slanting shaft of even width, pointed at the lower left and blunt at the other end. */
  function isPencil(figure) {
    const upright = turned(figure);
    if (!within(upright.height / upright.width, 2.3, 6.5)) return false;
    const strips = stripsOf(upright, 12);
    if (strips.some((strip) => !strip || Math.abs(strip.x - upright.x) > 1.6)) return false;
    const widths = strips.map((strip) => strip.width / upright.width);
    return widths[0] < 0.72 && widths[0] < widths[11] - 0.08 && widths[1] > widths[0] && widths.slice(3, 11).every((width) => width > 0.8);
  }

  /** A pencil that stands on a line, or in the open corner of a square. */
  function isPencilOnPaper(pieces, whole) {
    const paper = pieces.findLast((piece) => piece.bottom >= whole.bottom - 1), rest = pieces.filter((piece) => piece !== paper);
    if (!paper || !rest.length) return false;
    const isLine = paper.width > 3 * paper.height && paper.density > 0.8;
    const isAtEdge = ({ x, y }) => Math.max(Math.abs(x - paper.x), Math.abs(y - paper.y)) > 0.3 * paper.size;
    const isSquare = isSquarish(paper) && paper.size > 0.75 * whole.size && paper.cells.every(isAtEdge);
    return (isLine || isSquare) && isPencil(joined(rest));
  }

  return inkReader((cells) => {
    const pieces = piecesOf(cells), whole = joined(pieces);
    if (!within(pieces.length, 1, 6)) return "";
    if (isBin(whole)) return hasEmblem(pieces, whole) ? "" : "delete";
    const mark = markName(pieces) || markName(framedPieces(pieces, whole));
    if (mark) return mark;
    if (isBars(pieces)) return "menu";
    if (pieces.length <= 2 && isMagnifier(whole)) return "search";
    return isPencilOnPaper(pieces, whole) ? "edit" : "";
  });
})();
