//! Which keys open pages hold. Web Locks say exactly, but plain http has none, so there the pages call the roll.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{BroadcastChannel, Event, MessageEvent};

use super::window;

/// Other sites may share the origin.
const LOCK_PREFIX: &str = "petri/";
const CHANNEL: &str = "petri/roll-call";
const CALL: &str = "who is there?";
const ROLL_CALL_MILLISECONDS: u32 = 500;
const LETTING_GO_MILLISECONDS: u32 = 500;

// web-sys has these only among its unstable interfaces.
#[wasm_bindgen]
extern "C" {
    type LockManager;

    #[wasm_bindgen(method)]
    fn request(this: &LockManager, name: &str, hold_until: &Function) -> Promise;

    #[wasm_bindgen(method)]
    fn query(this: &LockManager) -> Promise;
}

/// Until the page goes.
pub async fn hold(key: &str) {
    match locks() {
        Some(locks) => lock(&locks, key).await,
        None => answer_roll_calls(key.into()),
    }
}

pub async fn held_keys() -> Vec<String> {
    let held = match locks() {
        Some(locks) => locked_keys(&locks).await,
        None => call_the_roll().await,
    };
    held.unwrap_or_default()
}

/// Whether no open page holds a key, once a page that has just gone has had time to let go of it.
pub async fn is_let_go(key: &str) -> bool {
    TimeoutFuture::new(LETTING_GO_MILLISECONDS).await;
    held_keys().await.iter().all(|held| held != key)
}

fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(|value| !value.is_undefined())
}

fn locks() -> Option<LockManager> {
    property(&window().navigator(), "locks").map(JsCast::unchecked_into)
}

async fn lock(locks: &LockManager, key: &str) {
    let for_ever = Closure::once_into_js(|| Promise::new(&mut |_, _| {}));
    let request = locks.request(&format!("{LOCK_PREFIX}{key}"), for_ever.unchecked_ref());
    // The request settles only if it is refused. Once the query is answered, the request has been dealt with.
    _ = JsFuture::from(Promise::race(&Array::of2(&request, &locks.query()))).await;
}

async fn locked_keys(locks: &LockManager) -> Option<Vec<String>> {
    let snapshot = JsFuture::from(locks.query()).await.ok()?;
    let held: Array = property(&snapshot, "held")?.unchecked_into();
    let names = held.iter().filter_map(|lock| property(&lock, "name")?.as_string());
    Some(names.filter_map(|name| name.strip_prefix(LOCK_PREFIX).map(String::from)).collect())
}

fn text_of(event: &Event) -> Option<String> {
    event.unchecked_ref::<MessageEvent>().data().as_string()
}

fn answer_roll_calls(key: String) {
    let Ok(channel) = BroadcastChannel::new(CHANNEL) else { return };
    let answers = channel.clone();
    let answer = move |event: &Event| {
        if text_of(event).as_deref() == Some(CALL) {
            _ = answers.post_message(&key.as_str().into());
        }
    };
    EventListener::new(&channel, "message", answer).forget();
}

async fn call_the_roll() -> Option<Vec<String>> {
    let channel = BroadcastChannel::new(CHANNEL).ok()?;
    let heard = Rc::new(RefCell::new(Vec::new()));
    let answers = heard.clone();
    let _listener = EventListener::new(&channel, "message", move |event| answers.borrow_mut().extend(text_of(event)));
    channel.post_message(&CALL.into()).ok()?;
    TimeoutFuture::new(ROLL_CALL_MILLISECONDS).await;
    channel.close();
    Some(heard.take())
}
