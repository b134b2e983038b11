import { type Problem, Problem_Code } from "./generated/client_pb.js";

/** The server's codes, and one for generated names that the server does not have. */
export type ErrorCode = keyof typeof Problem_Code | "NAMES_DIFFER";

/** Why a request failed or a connection ended: a code for programs, a sentence for people. */
export class ThrongError extends Error {
  override readonly name = "ThrongError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function errorFrom(problem: Problem): ThrongError {
  return new ThrongError((Problem_Code[problem.code] ?? "REFUSED") as ErrorCode, problem.text);
}

export function malformed(what: string): ThrongError {
  return new ThrongError("BAD_MESSAGE", `the server sent a bad frame: ${what}`);
}
