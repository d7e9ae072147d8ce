// The one request that leaves the site. web/page/src/gate.rs decides when it may be made.

export interface Answer {
  status: number;
  minutesToWait: number | undefined;
  body: Uint8Array;
}

export async function get(url: string): Promise<Answer> {
  const signal = AbortSignal.timeout(120_000);
  const response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer", signal });
  const { status, headers } = response;
  const secondsToWait =
    headers.get("x-ratelimit-remaining") === "0"
      ? Number(headers.get("x-ratelimit-reset")) - Date.now() / 1000
      : Number(headers.get("retry-after"));
  const minutesToWait = secondsToWait > 0 ? Math.ceil(secondsToWait / 60) : undefined;
  return { status, minutesToWait, body: new Uint8Array(await response.arrayBuffer()) };
}
