// Sends files in small batches: a browser opens every file of a request at once.

const BATCH_FILES = 200;
const BATCH_BYTES = 16 * 2 ** 20;
const AT_ONCE = 2;
const TRIES = 3;

class Refusal extends Error {}

export function request(method, url, body, { token, signal, sent }) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    // fetch() cannot report an upload's progress.
    const xhr = new XMLHttpRequest();
    const abort = () => xhr.abort();
    xhr.open(method, url);
    xhr.responseType = "json";
    xhr.setRequestHeader("X-CSRFToken", token);
    xhr.upload.onprogress = (event) => sent?.(event.loaded / event.total);
    xhr.onload = () => {
      if (xhr.status < 300 && xhr.response) resolve(xhr.response);
      else if (xhr.response?.error) reject(new Refusal(xhr.response.error));
      else if (xhr.status === 413) reject(new Refusal("The server's proxy refuses files this large."));
      else reject(new Error(`The server did not take the files (${xhr.status}). Reload this page and try again.`));
    };
    xhr.onerror = () => reject(new Error("The connection broke, or a file changed while it was sent. Try again."));
    xhr.onabort = () => reject(signal.reason);
    xhr.onloadend = () => signal?.removeEventListener("abort", abort);
    signal?.addEventListener("abort", abort);
    xhr.send(body);
  });
}

// `progress(fraction)` follows the bytes, and the files too, since each takes time to store.
export async function sendAll(picked, url, { token, signal, progress }) {
  const weigh = (some) => some.reduce((sum, { file }) => sum + file.size + 4096, 0);
  const total = weigh(picked);
  const waiting = batches(picked);
  let done = 0;

  async function sendEach() {
    for (const batch of waiting) {
      const weight = weigh(batch);
      let share = 0;
      const sent = (fraction) => {
        done += (fraction - share) * weight;
        share = fraction;
        progress(done / total);
      };
      await retried(() => request("PUT", url, form(batch), { token, signal, sent }), signal);
      sent(1);
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, sendEach));
}

function* batches(picked) {
  let batch = [];
  let bytes = 0;
  for (const one of picked) {
    if (batch.length === BATCH_FILES || (batch.length && bytes + one.file.size > BATCH_BYTES)) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(one);
    bytes += one.file.size;
  }
  yield batch;
}

function form(batch) {
  const body = new FormData();
  for (const { path, file } of batch) {
    body.append("paths", path);
    body.append("files", file);
  }
  return body;
}

// The server stores a path once, so a batch is safe to send again.
async function retried(send, signal) {
  for (let tried = 1; ; tried++) {
    try {
      return await send();
    } catch (error) {
      if (error instanceof Refusal || signal.aborted || tried === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * tried));
    }
  }
}
