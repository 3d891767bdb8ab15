// A page with its columns upright, and its rules told from its writing.
import { stretchInk } from './ink';
import { blankRaster, FULL, HALF, transposed, type Raster } from './raster';
import { bestIn, interpolate, lengthOf, middleOf, placeOfShare, runsIn } from './series';
import { crossingsOf, runsAcross, thicknessOf, type TextMap } from './text-map';
import { AS_IT_IS, render, scaled, type Point, type View } from './view';

export interface Sheet {
  /** From the sheet's pixels to the picture's. */
  readonly view: View;
  /** The ink, at the picture's size. */
  readonly picture: Raster;
  /** Whether the page's lines run across, so that it was turned a quarter to make columns of them. */
  readonly turned: boolean;
  readonly map: Raster;
  /** How wide a strip of the map usually is. A character is two or three times as wide. */
  readonly thickness: number;
  readonly ink: Raster;
  readonly uprightRules: Raster;
  readonly levelRules: Raster;
  /** The ink that is no rule. */
  readonly writing: Raster;
}

/** Slopes are tried in steps of this much, a seventh of a degree. */
const SLOPE_STEP = 0.0025;
/** In steps: for the whole page, and then for a few neighbouring columns. */
const MOST_SLOPE = { page: 60, columns: 14 };
/** A thin rule or stroke is grey once it is shrunk. */
const [RULE_INK, STROKE_INK] = [50, 64];
/** The sheet is drawn large enough for its strips to be so thick, which keeps a note's two lines apart. */
const THICKNESS = 16;
const MOST_ZOOM = 2;

const middlesOf = (map: Raster): Point[] =>
  crossingsOf(map).flatMap((row, y) => row.map((run): Point => [middleOf(run), y]));

/** The slope, in pixels across for each one down, along which most of the points line up. */
function slopeOf(points: readonly Point[], { width, height }: Raster, most: number): number {
  const counts = new Float32Array(width + 2 * height);
  const sharpness = (steps: number): number => {
    counts.fill(0);
    for (const [x, y] of points) {
      const place = height + (x - steps * SLOPE_STEP * (y - height / 2)) / 2;
      const whole = Math.floor(place);
      counts[whole]! += 1 - (place - whole);
      counts[whole + 1]! += place - whole;
    }
    let sum = 0;
    for (let at = 1; at < counts.length; at++) sum += (counts[at]! + counts[at - 1]!) ** 2;
    // A few short lines say little, and are then taken to be upright.
    return sum - (Math.abs(steps) / most) * (0.02 * sum + 2000);
  };
  return SLOPE_STEP * bestIn({ from: -most, to: most + 1 }, sharpness);
}

interface Straightened {
  readonly view: View;
  readonly width: number;
  readonly height: number;
}

/** Turns the map about its middle, onto a sheet that is large enough for its corners. */
function turnedBy({ width, height }: Raster, angle: number): Straightened {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const across = Math.round(Math.abs(width * cos) + Math.abs(height * sin));
  const down = Math.round(Math.abs(width * sin) + Math.abs(height * cos));
  const view: View = (x, y) => [
    width / 2 + (x - across / 2) * cos + (y - down / 2) * sin,
    height / 2 - (x - across / 2) * sin + (y - down / 2) * cos,
  ];
  return { view, width: across, height: down };
}

const drawn = (raster: Raster, { view, width, height }: Straightened): Raster =>
  render(raster, view, [0, 0, width, height], width, height);

/** The columns of a photographed book fan out, and the two sides of an opening lean apart. */
function straightened(map: Raster, angle: number, thickness: number): Straightened {
  const upright = angle ? drawn(map, turnedBy(map, angle)) : map;
  const slope = slopeOf(middlesOf(upright), upright, MOST_SLOPE.page);
  const level = turnedBy(map, angle + Math.atan(slope));
  const levelled = drawn(map, level);
  const middles = middlesOf(levelled);
  const reach = 8 * thickness;
  const slopes: Point[] = [];
  for (let x = 0; x < level.width + reach; x += reach) {
    const near = middles.filter((point) => Math.abs(point[0] - x) < reach);
    if (near.length > level.height / 2)
      slopes.push([x, slopeOf(near, levelled, MOST_SLOPE.columns)]);
  }
  if (slopes.length === 0) return level;
  const view: View = (x, y) => level.view(x + interpolate(slopes, x) * (y - level.height / 2), y);
  return { ...level, view };
}

/** The ink that lies in level runs of at least `length`, outside the text. A rule may waver by a pixel. */
function levelRunsOf(ink: Raster, map: Raster, length: number): Raster {
  const { width, height, values } = ink;
  const rules = blankRaster(width, height);
  for (let row = width; row < width * (height - 1); row += width) {
    const isInked = (at: number): boolean =>
      map.values[at]! < HALF &&
      Math.max(values[at - width]!, values[at]!, values[at + width]!) >= RULE_INK;
    for (const run of runsIn({ from: row, to: row + width }, isInked))
      if (lengthOf(run) >= length) rules.values.fill(FULL, run.from, run.to);
  }
  return rules;
}

/** How dark the strokes of the text are. */
function usualInk({ map, step }: TextMap, picture: Raster): number {
  const shades = new Uint32Array(FULL + 1);
  map.values.forEach((value, at) => {
    if (value < HALF) return;
    const [x, y] = [(at % map.width) * step, Math.floor(at / map.width) * step];
    shades[picture.values[Math.floor(y) * picture.width + Math.floor(x)] ?? 0]!++;
  });
  return Math.max(placeOfShare(shades, 0.92), 32);
}

/** The detector sees show-through too. This clears the map wherever no full ink is near. */
function clearFaint({ map, ink }: TextMap, reach: number): void {
  const across = Math.ceil(map.width / reach) + 2;
  const blockOf = (at: number): number =>
    (Math.floor(at / map.width / reach) + 1) * across + Math.floor((at % map.width) / reach) + 1;
  const inked = new Uint8Array(across * (Math.ceil(map.height / reach) + 2));
  for (let at = 0; at < ink.values.length; at++)
    if (ink.values[at]! > 0.4 * FULL) inked[blockOf(at)] = 1;
  for (let at = 0; at < map.values.length; at++) {
    if (map.values[at] === 0) continue;
    const block = blockOf(at);
    if (!(inked[block]! | inked[block - across]! | inked[block + across]!)) map.values[at] = 0;
  }
}

/** `thin` is the thickness of the map's strips. */
function sheetAt(
  angle: number,
  found: TextMap,
  picture: Raster,
  thin: number,
): Omit<Sheet, 'turned'> {
  const straight = straightened(found.map, angle, thin);
  const zoom = Math.max(Math.min(THICKNESS / thin, found.step, MOST_ZOOM), 1);
  const [width, height] = [Math.round(zoom * straight.width), Math.round(zoom * straight.height)];
  const toMap = scaled(straight.view, 1 / zoom);
  const toPicture = scaled(AS_IT_IS, found.step);
  const view: View = (x, y) => toPicture(...toMap(x, y));
  const map = drawn(found.map, { view: toMap, width, height });
  const ink = drawn(picture, { view, width, height });
  const thickness = Math.round(zoom * thin);
  const levelRules = levelRunsOf(ink, map, 5 * thickness);
  const uprightRules = transposed(levelRunsOf(transposed(ink), transposed(map), 5 * thickness));
  const writing = blankRaster(width, height);
  for (let at = 0; at < ink.values.length; at++)
    if (ink.values[at]! >= STROKE_INK && !levelRules.values[at] && !uprightRules.values[at])
      writing.values[at] = FULL;
  return { view, picture, map, thickness, ink, uprightRules, levelRules, writing };
}

/**
 * The page as it lies and then upside down, or nothing if the map shows no text. It changes `found`, and
 * stretches the shades of `picture`.
 */
export function* sheetsOf(found: TextMap, picture: Raster): Generator<Sheet> {
  const turned = runsAcross(found.map);
  const thin = thicknessOf(turned ? transposed(found.map) : found.map);
  if (thin === 0) return;
  const usual = usualInk(found, picture);
  for (const raster of [picture, found.ink]) stretchInk(raster, usual);
  clearFaint(found, thin);
  for (const angle of [0, Math.PI])
    yield { ...sheetAt(angle + (turned ? Math.PI / 2 : 0), found, picture, thin), turned };
}
