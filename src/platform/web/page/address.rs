//! The page's address, and the share link in it.

use wasm_bindgen::JsValue;

use super::window;

pub fn page_address() -> Option<String> {
    window().location().href().ok()?.split('#').next().map(String::from)
}

/// The fragment is taken out of the address, so that a reload brings back the dish and not the link.
pub fn take_link() -> Option<String> {
    let fragment = window().location().hash().ok().filter(|fragment| fragment.len() > 1)?;
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", page_address().as_deref()).ok()?;
    Some(fragment)
}
