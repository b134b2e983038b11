import { schema, t } from "@colyseus/schema";

export const Walker = schema({ x: t.float32(), y: t.float32(), z: t.float32() }, "Walker");

/** In a crowd there are no views, so that all the clients share one patch. */
export const Crowd = schema({ walkers: t.map(Walker) }, "Crowd");
export const Field = schema({ walkers: t.map(Walker).view() }, "Field");
