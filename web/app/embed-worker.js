// The worker of an embedded dish. It follows `petri-worker.js` in one script, and is first sent the compiled module.
// It answers each later message with one turn of work, and does nothing in between.
let dish;

onmessage = ({ data: module }) => {
  wasm_bindgen.initSync({ module });
  onmessage = ({ data }) => takeTurn(data);
};

function takeTurn({ link, requests }) {
  try {
    dish ??= new wasm_bindgen.EmbeddedDish(link);
  } catch (error) {
    return postMessage({ refusal: error.message });
  }
  for (const request of requests) dish.handle(JSON.stringify(request));
  const turn = JSON.parse(dish.work());
  const pixels = dish.takePixels().buffer;
  postMessage({ ...turn, pixels }, [pixels]);
}
