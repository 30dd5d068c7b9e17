// Floor: a hand-written loop on bare node:http with keep-alive.
import http from "node:http";
import { main } from "../lib/driver.mjs";
import { createLoop } from "../lib/loop.mjs";

const agent = new http.Agent({ keepAlive: true });

async function* stream(url, body, signal) {
  const res = await new Promise((resolve, reject) => {
    const headers = { "content-type": "application/json" };
    http
      .request(url, { method: "POST", agent, headers, signal }, resolve)
      .on("error", reject)
      .end(JSON.stringify(body));
  });
  res.setEncoding("utf8");
  if (res.statusCode !== 200) throw new Error(`${res.statusCode} ${(await res.toArray()).join("")}`);
  let rest = "";
  for await (const text of res) {
    const events = (rest + text).split("\n\n");
    rest = events.pop();
    for (const event of events) if (event !== "data: [DONE]") yield JSON.parse(event.slice("data: ".length));
  }
}

await main((options) =>
  createLoop(options, (body, signal) => stream(`${options.baseUrl}/chat/completions`, body, signal)),
);
