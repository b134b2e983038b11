import type { Client } from "@throng/client";
import { appendLine, form, h, toast } from "../common/dom.js";

function say(client: Client, line: string): Promise<void> {
  const whisper = line.match(/^\/w\s+(?:"(.+?)"|(\S+))\s+(.+)/i);
  if (whisper) return client.say(whisper[3], { to: whisper[1] ?? whisper[2] });
  if (/^\/w\b/i.test(line)) return Promise.reject(new Error("To whisper, type /w NAME TEXT."));
  return /^\/all /i.test(line) ? client.say(line.slice(5), "realm") : client.say(line);
}

export function chatBox(client: Client): HTMLElement {
  const hint =
    "Walk with WASD, or click. Click things to use them. Chat has /all, /w NAME and /roll.";
  const log = h("div", { className: "log", role: "log" }, h("p", "dim", hint));
  const input = h("input", {
    placeholder: "Press Enter to chat",
    ariaLabel: "Chat",
    maxLength: 250,
  });

  client.on("chat", ({ channel, sender, text }) => {
    appendLine(log, h("p", channel, sender && h("b", {}, h("bdi", {}, sender), ": "), text));
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (event.key !== "Enter" || event.target !== document.body) return;
    event.preventDefault();
    input.focus();
  });

  const send = (): void => {
    const line = input.value.trim();
    if (line) say(client, line).catch(toast);
    input.value = "";
    input.blur();
  };
  return form("chat", send, log, input);
}
