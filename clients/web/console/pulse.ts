import type { Api } from "./api.js";

export interface Server {
  name: string;
  role: "LOGIN" | "GATE" | "GAME";
  address?: string;
  open?: boolean;
  load?: number;
  tick_ms?: number;
}

export interface Sample {
  at: number;
  games: Server[];
}

export const historyMs = 120_000;

/** What the servers have reported since the page was opened, for the last two minutes. */
export class Pulse {
  servers: Server[] = [];
  samples: Sample[] = [];

  constructor(private readonly api: Api) {}

  async take(): Promise<void> {
    this.servers = await this.api.run<Server[]>("servers");
    const at = Date.now();
    this.samples = this.samples.filter((sample) => at - sample.at < historyMs);
    this.samples.push({ at, games: this.servers.filter((server) => server.role === "GAME") });
  }
}
