//! A package of its own, so that it can leave out the `window` feature. It does nothing outside a browser.

fn main() {
    #[cfg(target_arch = "wasm32")]
    petri::platform::serve();
}
