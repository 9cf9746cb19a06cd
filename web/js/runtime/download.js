// Downloads that report their progress, and that fail instead of hanging.

const PATIENCE = 20_000; // milliseconds without a byte

// On a slow line one file may wait long for its turn, so a byte of any file counts for all.
let lastByte = 0;

/**
 * The body of `url`, as a stream that fails if the line goes silent.
 * @param {string} url
 * @param {{signal: AbortSignal, onBytes?: (count: number) => void}} options
 * @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}
 */
export async function download(url, { signal, onBytes }) {
  const control = new AbortController();
  const abort = () => control.abort(signal.reason);
  const watch = setInterval(() => {
    if (performance.now() - lastByte > PATIENCE) control.abort(new Error(`${url}: stalled`));
  }, 1000);
  const finish = () => {
    clearInterval(watch);
    signal.removeEventListener("abort", abort);
  };
  signal.addEventListener("abort", abort);
  lastByte = performance.now();

  try {
    signal.throwIfAborted();
    const response = await fetch(url, { signal: control.signal, priority: "low" });
    if (!response.ok || !response.body) throw new Error(`${url}: HTTP ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        lastByte = performance.now();
        onBytes?.(chunk.length);
        stream.enqueue(chunk);
      },
    });
    response.body.pipeTo(counter.writable).then(finish, finish); // the reader gets the error
    return counter.readable;
  } catch (error) {
    finish();
    throw error;
  }
}

/** @param {ReadableStream} stream */
export const bytes = (stream) => new Response(stream).arrayBuffer();

/** A pack's tar file. Its checksum catches a download that ended early. @param {ReadableStream} stream */
export const inflate = (stream) => bytes(stream.pipeThrough(new DecompressionStream("gzip")));

/** Compiles as the bytes arrive, whatever type the server gave them. @param {ReadableStream} stream */
export const compile = (stream) =>
  WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
