/** A failure that the console explained, with its HTTP status; 0 if it could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Operator {
  name: string;
  role: "viewer" | "moderator" | "admin";
}

/** Keeps an int beyond 2^53 whole, as text, where the browser allows. */
function exactly(_key: string, value: unknown, context?: { source?: string }): unknown {
  const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return isRounded ? (context?.source ?? value) : value;
}

/** One argument of a command line, whatever is in it. */
export function word(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/**
 * The console's HTTP API. The key goes in a header and never in a cookie, so a browser does not
 * attach it to a request that another site makes.
 */
export class Api {
  constructor(private readonly key: string) {}

  operator(): Promise<Operator> {
    return this.#post("operator", "");
  }

  run<Answer = unknown>(line: string): Promise<Answer> {
    return this.#post("command", line);
  }

  complete(line: string): Promise<string[]> {
    return this.#post("complete", line);
  }

  async #post<Answer>(path: string, line: string): Promise<Answer> {
    const headers = { Authorization: `Bearer ${this.key}` };
    const request = { method: "POST", headers, body: JSON.stringify({ line }) };
    const response = await fetch(`api/${path}`, request).catch(() => {
      throw new ApiError(0, "World cannot be reached.");
    });
    const answer = JSON.parse(await response.text(), exactly);
    if (!response.ok) throw new ApiError(response.status, answer.error);
    return answer;
  }
}
