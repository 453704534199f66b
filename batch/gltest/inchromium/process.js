// Gives a program in the page what a process would have, by asking site.go.

/** @type {{root: string, dir: string, args: string[], env: Record<string, string>}} */
const { root, dir, args, env } = JSON.parse(document.getElementById("settings")?.textContent ?? "");

/** @typedef {(error: Error | null, result?: unknown) => void} Callback */
/** What wasm_exec.js defines: Go, and stand-ins for Node's fs and process. @type {any} */
const host = globalThis;

/**
 * Posts and waits, since Go writes a panic just before it stops.
 * @param {string} path
 * @param {XMLHttpRequestBodyInit} [body]
 */
function post(path, body) {
  const request = new XMLHttpRequest();
  request.open("POST", root + path, false);
  request.send(body);
}

/** @param {string} file */
function urlOf(file) {
  return `${root}/files${(file.startsWith("/") ? file : `${dir}/${file}`).split("/").map(encodeURIComponent).join("/")}`;
}

/** The files that have been opened, each read whole. @type {{data: Uint8Array, at: number}[]} */
const opened = [];
const firstDescriptor = 3;
const statFields = ["dev", "ino", "nlink", "uid", "gid", "rdev", "blksize", "blocks", "atimeMs", "mtimeMs", "ctimeMs"];

Object.assign(host.fs, {
  /** @type {(fd: number, bytes: Uint8Array) => number} */
  writeSync(fd, bytes) {
    const file = opened[fd - firstDescriptor];
    if (file) file.data = Uint8Array.from([...file.data, ...bytes]);
    else post(`/write/${fd}`, bytes.slice());
    return bytes.length;
  },
  /** @type {(file: string, flags: number, mode: number, done: Callback) => Promise<void>} */
  async open(file, flags, mode, done) {
    // A file for writing starts empty and stays in the page. Go keeps an example's output in one.
    const response = flags === 0 ? await fetch(urlOf(file)) : new Response();
    if (!response.ok) return done(Object.assign(new Error(file), { code: "ENOENT" }));
    const data = new Uint8Array(await response.arrayBuffer());
    return done(null, firstDescriptor + opened.push({ data, at: 0 }) - 1);
  },
  /** @type {(fd: number, done: Callback) => void} */
  fstat(fd, done) {
    const size = opened[fd - firstDescriptor].data.length;
    done(null, { ...Object.fromEntries(statFields.map((field) => [field, 0])), mode: 0o100444, size, isDirectory: () => false });
  },
  /** @type {(fd: number, to: Uint8Array, offset: number, length: number, position: number | null, done: Callback) => void} */
  read(fd, to, offset, length, position, done) {
    const file = opened[fd - firstDescriptor];
    const piece = file.data.subarray(position ?? file.at).subarray(0, length);
    to.set(piece, offset);
    if (position === null) file.at += piece.length;
    done(null, piece.length);
  },
  /** @type {(fd: number, done: Callback) => void} */
  close(fd, done) {
    opened[fd - firstDescriptor] = { data: new Uint8Array(), at: 0 };
    done(null);
  },
});
host.process.cwd = () => dir;

/** @param {unknown} error */
function crash(error) {
  post("/write/2", `${error instanceof Error ? error.stack : error}\n`);
  post("/exit/1");
}
addEventListener("error", (event) => crash(event.error));
addEventListener("unhandledrejection", (event) => crash(event.reason));

if (args[0].endsWith(".js")) {
  const { default: main } = await import(urlOf(args[0]));
  post("/write/1", `${await main(args.slice(1))}\n`);
  post("/exit/0");
} else {
  const go = Object.assign(new host.Go(), { argv: args, env, exit: (/** @type {number} */ status) => post(`/exit/${status}`) });
  const { instance } = await WebAssembly.instantiate(await (await fetch(urlOf(args[0]))).arrayBuffer(), go.importObject);
  await go.run(instance);
}
