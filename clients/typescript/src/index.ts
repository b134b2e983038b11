export type { Arrival, CharacterInfo, ChatLine, ClientEvents, ClientOptions } from "./client.js";
export { Client } from "./client.js";
export { type ErrorCode, ThrongError } from "./error.js";
export type { Traffic } from "./link.js";
export type { Cancel } from "./listeners.js";
export type {
  Id,
  Names,
  PropertyName,
  RecordName,
  Row,
  TypeName,
  Values,
  Vector2,
  Vector3,
} from "./names.js";
export type { WorldObject } from "./object.js";
export type { Stage } from "./session.js";
export type { World } from "./world.js";
