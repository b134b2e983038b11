// How long each TypeScript client takes to decode a crowd's ticks, in which half of the walkers
// step. Both are given the same walk, and both copies are checked against it.
//
// Usage: node decode.mjs [WALKERS]

import assert from "node:assert/strict";
import { Decoder, Encoder, getDecoderStateCallbacks } from "@colyseus/schema";
import { Reader } from "../../clients/typescript/dist/reader.js";
import { World } from "../../clients/typescript/dist/world.js";
import { Crowd, Walker } from "./state.mjs";

const count = Number(process.argv[2] ?? 1000);
const ticks = Math.ceil(600_000 / count);
Encoder.BUFFER_SIZE = 4 << 20;

/** In centimetres. */
function placeOf(walker, steps) {
  return [48 * Math.cos(walker), 14, 48 * Math.sin(walker)].map((stride) =>
    Math.round(1000 * Math.sin(walker + (steps * stride) / 1000)),
  );
}

function eachStep(tick, step) {
  for (let walker = tick % 2; walker < count; walker += 2) step(walker, 1 + (tick >> 1));
}

function colyseus() {
  const state = new Crowd();
  const walkers = Array.from({ length: count }, () => new Walker({ x: 0, y: 0, z: 0 }));
  for (const [index, walker] of walkers.entries()) state.walkers.set(`walker${index}`, walker);
  const encoder = new Encoder(state);
  const take = (bytes) => {
    const copy = Uint8Array.from(bytes);
    encoder.discardChanges();
    return copy;
  };

  const entry = take(encoder.encodeAll());
  const frames = Array.from({ length: ticks }, (_, tick) => {
    eachStep(tick, (walker, steps) => {
      const [x, y, z] = placeOf(walker, steps).map((part) => part / 100);
      Object.assign(walkers[walker], { x, y, z });
    });
    return take(encoder.encode());
  });

  return (onChange) => {
    const decoder = new Decoder(new Crowd());
    decoder.decode(entry);
    const callbacks = onChange && getDecoderStateCallbacks(decoder);
    for (const walker of onChange ? decoder.state.walkers.values() : [])
      callbacks(walker).onChange(onChange);
    return {
      frames,
      decode: (frame) => decoder.decode(frame),
      last: () => decoder.state.walkers.get("walker1"),
    };
  };
}

function throng() {
  const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)]);
  const section = (number, bytes) =>
    Uint8Array.from([(number << 3) | 2, ...varint(bytes.length), ...bytes]);
  const position = { kind: "property", owner: "Walker", name: "Position", type: "vector3" };
  const properties = [{ name: "Position", type: 5, precision: 0.01 }];

  const places = Array.from({ length: count }, () => [0, 0, 0]);
  const entry = section(
    3,
    places.flatMap((_, walker) => [...varint(walker), 0, 1, ...varint(walker)]),
  );
  const frames = Array.from({ length: ticks }, (_, tick) => {
    const bytes = [];
    eachStep(tick, (walker, steps) => {
      const place = placeOf(walker, steps);
      const deltas = place.map((part, axis) => part - places[walker][axis]);
      bytes.push(Math.min(walker, 1), 0, ...deltas.flatMap((n) => varint((n << 1) ^ (n >> 31))));
      places[walker] = place;
    });
    return section(2, bytes);
  });

  return (onChange) => {
    const world = new World();
    world.reset({ classes: [{ name: "Walker", properties, records: [] }] });
    world.apply(new Reader(entry));
    if (onChange) world.observe(position, onChange);
    return {
      frames,
      decode: (frame) => world.apply(new Reader(frame)),
      last: () => world.find("1-1").get(position),
    };
  };
}

/** The median of seven runs, in nanoseconds for each update. */
function time(start, withCallback) {
  const updates = (ticks * count) / 2;
  const runs = Array.from({ length: 7 }, () => {
    let calls = 0;
    const { frames, decode, last } = start(withCallback && (() => calls++));
    const began = performance.now();
    for (const frame of frames) decode(frame);
    const taken = performance.now() - began;

    assert.equal(Math.round(last().z * 100), placeOf(1, ticks >> 1)[2]);
    assert(!withCallback || calls > updates * 0.95);
    return (taken * 1e6) / updates;
  });
  return Number(runs.sort((a, b) => a - b)[3].toFixed(1));
}

const [ours, theirs] = [throng(), colyseus()];
const figures = {
  walkers: count,
  update_ns: time(ours, false),
  peer_update_ns: time(theirs, false),
  with_callback_ns: time(ours, true),
  peer_with_callback_ns: time(theirs, true),
};
console.log(JSON.stringify(figures, null, 2));
