// Downloads the WebAssembly, and says so when a page cannot start.

// A module whose one function uses a vector instruction.
const SIMD_PROBE = Uint8Array.of(
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11,
);

// Gives what `load` does, or else tells the user why not and gives nothing.
export async function loadOrTell(load) {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
    return showFailure("Petri needs WebAssembly SIMD, which this browser does not offer or has switched off.");
  }
  try {
    return await load();
  } catch (error) {
    console.warn(error);
    showFailure();
  }
}

// The page's own words are for a failed download, since then this script may be missing too.
export function showFailure(reason) {
  if (reason) document.getElementById("failure-reason").textContent = reason;
  document.getElementById("failure").hidden = false;
}

export async function compile(file) {
  const response = await download(file);
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

// Gives a function that starts a worker on this script. It needs no network, so a page that is open goes on working
// offline, and after a new deployment has taken its files away.
export async function workerStarter(script) {
  const text = async (file) => (await download(file)).text();
  const [module, bindings, main] = await Promise.all([compile("petri-worker_bg.wasm"), text("petri-worker.js"), text(script)]);
  const address = URL.createObjectURL(new Blob([bindings, ";\n", main], { type: "text/javascript" }));
  return () => {
    const worker = new Worker(address);
    worker.postMessage(module);
    return worker;
  };
}

async function download(file) {
  const response = await fetch(new URL(file, import.meta.url));
  // Some hosts answer for a missing file with their front page.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (!response.ok || isPage) throw new Error(`${file} is missing`);
  return response;
}
