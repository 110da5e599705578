// A provider that speaks TLS and wants a key, before the stand-in model.
//   node provider.mjs PORT FOLDER_WITH_PEM_FILES KEY
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";

const [port, folder, key] = process.argv.slice(2);
const tls = { key: readFileSync(`${folder}/key.pem`), cert: readFileSync(`${folder}/cert.pem`) };

createServer(tls, (asked, answer) => {
  const { method, headers, url } = asked;
  if (headers["x-api-key"] !== key && headers.authorization !== `Bearer ${key}`) return answer.writeHead(401).end();
  asked.pipe(
    request(process.env.ANTHROPIC_BASE_URL + url, { method, headers }, (said) =>
      said.pipe(answer.writeHead(said.statusCode, said.headers)),
    ),
  );
}).listen(Number(port), "127.0.0.1", () => console.log("listening"));
