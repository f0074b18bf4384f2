/** What shows for a moment and goes: blows and pings. With reduced motion they stand still instead. */

import { between, clamp, contains, distance, offsetBy, type Point } from "../../geometry/plane";
import { combatants } from "../../session";
import { COLOUR, displayFont, type Pen } from "../canvas/pen";
import { BLOW_MS, type Blow, blows, SWING_MS } from "../model/blows";
import { PING_MS, pings } from "../model/signals";
import { centreOfToken, prefersReducedMotion } from "../model/state";
import { radiusOf } from "./token";

const TONES = { harm: "#ff6b5e", heal: COLOUR.heal, miss: "#d5d9e6", plain: COLOUR.bright };
const BURST_MS = 380;

function paintFlight(pen: Pen, from: Point, to: Point, share: number): void {
  const trail = [Math.max(share - 0.25, 0), share].map((part) => pen.pixel(between(from, to, part)));
  pen.path(trail).stroke(`${COLOUR.gold}55`, 8).stroke("#fff6df", 2.5);
}

function paintBurst(pen: Pen, centre: Point, radius: number, tone: Blow["tone"], share: number): void {
  pen.ctx.globalAlpha = 1 - share;
  if (tone !== "miss") pen.circle(centre, radius).fill(`${TONES[tone]}b0`);
  pen.circle(centre, radius * (1 + share * 0.6)).stroke(TONES[tone], 2);
  for (let spark = 0; tone === "harm" && spark < 9; spark++) {
    const ray = [1 + share * 0.7, 1.35 + share * 0.7].map((reach) =>
      offsetBy(centre, spark * 0.7 + 0.3, radius * reach),
    );
    pen.path(ray).stroke(COLOUR.bright, 2.5);
  }
}

/** Returns true while a blow has yet to fade. */
export function paintBlows(pen: Pen): boolean {
  const { ctx, now } = pen;
  const playing = blows.value.filter((blow) => now < blow.began + BLOW_MS);
  const still = prefersReducedMotion();
  const textPx = Math.round(clamp(pen.zoom * 0.34, 18, 32));
  if (playing.length > 0) ctx.font = displayFont(textPx);
  // Newer words push older ones up, so that several blows on one target can all be read.
  const heights = new Map<string, number>();
  for (const { actor, target, tone, text, began } of playing.toReversed()) {
    const [from, to] = [actor ? centreOfToken(actor) : null, centreOfToken(target)];
    const age = now - began - SWING_MS;
    if (!to || now < began) continue;
    if (age < 0) {
      if (from && !still && distance(from, to) > 2) paintFlight(pen, from, to, 1 + age / SWING_MS);
      continue;
    }
    const centre = pen.pixel(to);
    const radius = radiusOf(combatants.value[target]?.size ?? 1, pen.zoom);
    if (!still && age < BURST_MS) paintBurst(pen, centre, radius, tone, age / BURST_MS);
    const share = age / (BLOW_MS - SWING_MS);
    const rise = still ? 1 : 1 - (1 - share) ** 4;
    const height = Math.max(rise * radius * 0.6, heights.get(target) ?? 0);
    heights.set(target, height + textPx);
    ctx.globalAlpha = still ? 1 : Math.min((1 - share) * 4, 1);

    ctx.strokeStyle = COLOUR.night;
    ctx.lineWidth = 7;
    ctx.strokeText(text, centre.x, centre.y - height);
    ctx.fillStyle = TONES[tone];
    ctx.fillText(text, centre.x, centre.y - height);
    ctx.globalAlpha = 1;
  }
  return playing.length > 0;
}

/** A ping that is out of sight shows at the nearest edge. Returns true while one ripples. */
export function paintPings(pen: Pen): boolean {
  const still = prefersReducedMotion();
  for (const { at, by, began } of pings.entries.value.values()) {
    const pixel = pen.pixel(at);
    const x = clamp(pixel.x, 12, pen.viewport.width - 12);
    const y = clamp(pixel.y, 12, pen.viewport.height - 12);
    for (const lag of [0, 0.5]) {
      const share = still ? 0.2 + lag / 2 : (((pen.now - began) / PING_MS) * 2.5 + lag) % 1;
      pen.ctx.globalAlpha = 1 - share;
      pen.circle({ x, y }, 8 + share * 46).edged(COLOUR.bright, 3);
    }
    pen.ctx.globalAlpha = 1;
    pen.circle({ x, y }, 5).fill(COLOUR.bright).stroke(COLOUR.night, 2);
    if (by) pen.tag(contains(pen.visible, at) ? by : `${by}, this way`, { x, y: y + 30 }, COLOUR.bright);
  }
  return !still && pings.entries.value.size > 0;
}
