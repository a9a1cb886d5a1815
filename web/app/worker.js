// A worker of the workbench's page. It follows `petri-worker.js` in one script, and is first sent the compiled module.
onmessage = ({ data: module }) => {
  wasm_bindgen.initSync({ module });
  wasm_bindgen.serve();
};
