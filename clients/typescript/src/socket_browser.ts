export function openSocket(url: string, _authorities?: string): WebSocket {
  return new WebSocket(url);
}
