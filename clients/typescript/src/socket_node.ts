import NodeSocket from "ws";

export function openSocket(url: string, authorities?: string): WebSocket {
  return new NodeSocket(url, { ca: authorities, perMessageDeflate: false }) as unknown as WebSocket;
}
