// Walkers on the TypeScript client, which log in by token and walk until they are stopped.
//
// Usage: TOKEN_SECRET=... node browsers.mjs HOST:PORT COUNT

import { createHmac } from "node:crypto";
import { Client } from "../../clients/typescript/dist/index.js";

const [login, count] = process.argv.slice(2);

function tokenFor(sub) {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const claims = `${encode({ alg: "HS256" })}.${encode({ sub, exp: Math.ceil(Date.now() / 1000) + 600 })}`;
  return `${claims}.${createHmac("sha256", process.env.TOKEN_SECRET).update(claims).digest("base64url")}`;
}

async function join(index) {
  const client = new Client({ login: `ws://${login}` });
  const walker = {
    client,
    stride: { x: 0.48 * Math.cos(index), y: 0.14, z: 0.48 * Math.sin(index) },
  };
  client.on("correction", (position) => Object.assign(walker, { position: { ...position } }));
  await client.logInWithToken(tokenFor(`Browser${index}`));
  await client.play(`Browser${index}`);
  return walker;
}

function step({ client, position, stride }) {
  for (const axis of ["x", "y", "z"]) {
    const edge = axis === "y" ? 1 : client.arrival.width / 2;
    if (Math.abs(position[axis] + stride[axis]) > edge) stride[axis] *= -1;
    position[axis] += stride[axis];
  }
  client.move(position);
}

const walkers = [];
while (walkers.length < count) {
  const batch = Array.from({ length: Math.min(100, count - walkers.length) }, (_, i) =>
    join(walkers.length + i),
  );
  walkers.push(...(await Promise.all(batch)));
}
for (let slot = 0; slot < 20; slot++) {
  const share = walkers.filter((_, index) => index % 20 === slot);
  setTimeout(() => setInterval(() => share.forEach(step), 100), slot * 5);
}
console.log("walking");
