import { execFileSync } from "node:child_process";
import { binary, root, Server } from "./server.js";

// Builds the server, and starts it once so that no test waits for the client to compile.
export default async function build() {
  execFileSync("go", ["build", "-o", binary, "."], { cwd: root, stdio: "inherit" });
  await (await new Server().start()).discard();
}
