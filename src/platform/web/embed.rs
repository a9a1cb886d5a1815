//! An embedded dish, as `web/app/embed-worker.js` calls it. Requests and turns cross as JSON.

use petri_workbench::embed::Embed;
use wasm_bindgen::prelude::*;

use crate::platform::host;

#[wasm_bindgen]
pub struct EmbeddedDish {
    embed: Embed,
    /// Those of the last turn's frame, which are too many for JSON.
    pixels: Vec<u8>,
}

#[wasm_bindgen]
impl EmbeddedDish {
    #[wasm_bindgen(constructor)]
    pub fn open(link: &str) -> Result<EmbeddedDish, JsError> {
        Ok(Self { embed: Embed::open(link, &host())?, pixels: Vec::new() })
    }

    pub fn handle(&mut self, request: &str) -> Result<(), JsError> {
        self.embed.handle(serde_json::from_str(request)?);
        Ok(())
    }

    pub fn work(&mut self) -> Result<String, JsError> {
        let turn = self.embed.work();
        let json = serde_json::to_string(&turn)?;
        self.pixels = turn.frame.map(|frame| frame.painting.pixels).unwrap_or_default();
        Ok(json)
    }

    #[wasm_bindgen(js_name = takePixels)]
    pub fn take_pixels(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.pixels)
    }
}
