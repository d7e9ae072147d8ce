// Models for the page to call: a mock whose every reply a test decides, and a real llama.cpp server. Both are on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type IncomingHttpHeaders, type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { env } from "node:process";
import { expect } from "@playwright/test";

export interface Call {
  headers: IncomingHttpHeaders;
  /** The question, without the instructions. */
  material: string;
}

export type Reply = (response: ServerResponse, call: Call) => void;

export function status(code: number, body: unknown, headers: Record<string, string> = {}): Reply {
  return (response) => void response.writeHead(code, headers).end(JSON.stringify(body));
}

export function says(answer: unknown, ending = "stop"): Reply {
  const content = typeof answer === "string" ? answer : JSON.stringify(answer);
  return status(200, { choices: [{ finish_reason: ending, message: { content } }] });
}

/** Summarises anything, and of the candidates picks the first that it likes. */
export function likes(names: RegExp, reason = "It fits."): Reply {
  return (response, call) => {
    const offered = [...call.material.matchAll(/^- (.*?): /gm)].map((match) => match[1]);
    const ranking = [{ name: offered.find((name) => names.test(name)) ?? offered[0], score: 0.9, reason }];
    says({ ranking, summary: `Summary of ${call.material.split("\n")[0]}` })(response, call);
  };
}

export class Mock {
  readonly calls: Call[] = [];
  /** Each is used once, but for the last. */
  replies: Reply[] = [likes(/./)];
  allowsPages = true;
  endpoint = "";

  private readonly server = createServer(async (request, response) => {
    if (this.allowsPages) {
      response.setHeader("access-control-allow-origin", "*");
      response.setHeader("access-control-allow-headers", request.headers["access-control-request-headers"] ?? "");
      response.setHeader("access-control-expose-headers", "retry-after");
      response.setHeader("access-control-max-age", "0");
    }
    if (request.method !== "POST") return void response.end();
    const { messages } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const call = { headers: request.headers, material: messages.at(-1).content };
    this.calls.push(call);
    (this.replies.length > 1 ? this.replies.shift() : this.replies[0])?.(response, call);
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.endpoint = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}

/** `need_llama` in scripts/tools.sh installs it. */
export async function withLlama(key: string, work: (endpoint: string) => Promise<void>): Promise<void> {
  const { LLAMA_SERVER, LLAMA_MODEL } = env;
  if (!LLAMA_SERVER || !LLAMA_MODEL) throw new Error("LLAMA_SERVER and LLAMA_MODEL are not set; ./dev test sets them");
  const placeholder = await new Mock().start();
  placeholder.stop();
  const { port, origin } = new URL(placeholder.endpoint);
  const options = `--host 127.0.0.1 --port ${port} --ctx-size 4096 --parallel 1 --threads 1 --api-key ${key}`;
  const server = spawn(LLAMA_SERVER, ["--model", LLAMA_MODEL, ...options.split(" ")], { stdio: "ignore" });
  try {
    await expect(async () => expect((await fetch(`${origin}/health`)).ok).toBe(true)).toPass({ timeout: 60_000 });
    await work(placeholder.endpoint);
  } finally {
    server.kill("SIGKILL");
  }
}
