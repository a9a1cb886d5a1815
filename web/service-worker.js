// Keeps one whole deployment for use offline. The build fills in these two.
const APP_FOLDER = "app-VERSION";
const FILES = [/* FILES */];

// A page waits this long for the network, and then starts from what is kept.
const PATIENCE_MS = 4000;
// Other copies of Petri, and other sites, may share the origin.
const CACHE_PREFIX = `petri ${registration.scope} `;
const CACHE = CACHE_PREFIX + APP_FOLDER;

const isPage = (file) => file.endsWith(".html");

addEventListener("install", (event) => event.waitUntil(keepAll().then(() => skipWaiting())));

// A page that is open has all its code in memory, so the old files can go at once.
addEventListener("activate", (event) => event.waitUntil(dropOlderDeployments()));

addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !address.startsWith(registration.scope)) return;
  const file = address.slice(registration.scope.length) || "index.html";
  if (!FILES.includes(file)) return;
  event.respondWith(isPage(file) ? newestOrKept(event.request, file) : keptOrFetched(event.request, file));
});

async function keepAll() {
  const responses = await Promise.all(FILES.map(download));
  const cache = await caches.open(CACHE);
  try {
    for (const [index, file] of FILES.entries()) await cache.put(file, responses[index]);
  } catch (error) {
    // Part of a deployment is no use, and the visitor's work needs the room.
    await caches.delete(CACHE);
    throw error;
  }
}

async function download(file) {
  // The browser's own copy is good only for a file whose name says what it holds.
  const response = await fetch(file, { cache: file.startsWith(APP_FOLDER) ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const body = await response.blob();
  const belongs = isPage(file) ? (await body.text()).includes(APP_FOLDER) : !body.type.startsWith("text/html");
  if (!belongs) throw new Error(`${file} is not this deployment's`);
  // A fresh response, since one that came by a redirect may not answer a navigation.
  return new Response(body, { headers: response.headers });
}

async function dropOlderDeployments() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

function kept(file) {
  return caches.match(file, { cacheName: CACHE }).catch(() => undefined);
}

async function keptOrFetched(request, file) {
  return (await kept(file)) ?? fetch(request);
}

async function newestOrKept(request, file) {
  const fetching = fetch(request, { cache: "no-cache" });
  const givingUp = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const newest = await Promise.race([fetching.catch(() => undefined), givingUp]);
  // A redirect, or a demand to sign in, is the host's to make.
  const isAnswered = newest && newest.status < 500 && newest.status !== 404;
  return isAnswered ? newest : ((await kept(file)) ?? fetching);
}
