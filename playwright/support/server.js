// A real server process on a loopback port, with a data folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = join(root, "playwright/.build/maschinenraum");

export class Server {
  data = mkdtempSync(join(tmpdir(), "maschinenraum-test-"));
  address = "127.0.0.1:0";
  output = "";

  constructor(env = {}, program = binary) {
    this.env = env;
    this.program = program;
  }

  get url() {
    return `http://${this.address}`;
  }

  // A second start takes the same port, so that open pages find it again.
  async start() {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("MR_"));
    const env = {
      ...Object.fromEntries(inherited),
      MR_ADDR: this.address,
      MR_DATA: this.data,
      MR_ROOMS: join(root, "playwright/rooms"),
      ...this.env,
    };
    this.process = spawn(this.program, [], { env, cwd: tmpdir() });
    this.exited = once(this.process, "close");
    this.process.stderr.on("data", (text) => {
      this.output += text;
    });
    this.address = await new Promise((resolve, reject) => {
      this.process.stdout.on("data", (text) => {
        const link = /http:\/\/([^/]+)\//.exec(text);
        if (link) {
          resolve(link[1]);
        }
      });
      this.exited.then(() => reject(new Error(`The server ended:\n${this.output}`)));
    });
    return this;
  }

  async stop(signal) {
    this.process.kill(signal);
    await this.exited;
  }

  async discard() {
    await this.stop("SIGKILL");
    rmSync(this.data, { recursive: true });
  }
}
