//! The desktop's file portal, over D-Bus.
//!
//! It is asked directly, because rfd answers a failure just as it does Cancel, and waits for ever if the portal dies.

use std::collections::HashMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use futures_lite::{StreamExt, future};
use zbus::zvariant::{OwnedObjectPath, OwnedValue, Value};
use zbus::{Connection, MatchRule, Message, MessageStream, Proxy};

use super::Answer;
use crate::platform::Pick;

const PORTAL: &str = "org.freedesktop.portal.Desktop";
const PORTAL_PATH: &str = "/org/freedesktop/portal/desktop";
const FILE_CHOOSER: &str = "org.freedesktop.portal.FileChooser";
const REQUEST: &str = "org.freedesktop.portal.Request";

const CHOSEN: u32 = 0;
/// The only other code is for "ended in some other way". Some versions of GTK's portal give that for Esc too, where
/// a second dialog is a smaller harm than a Save that does nothing.
const CANCELLED: u32 = 1;

pub async fn ask(pick: &Pick) -> Answer {
    match Connection::session().await {
        Ok(bus) => ask_on(&bus, pick).await.unwrap_or(Answer::Failed),
        Err(_) => Answer::Failed,
    }
}

async fn ask_on(bus: &Connection, pick: &Pick) -> zbus::Result<Answer> {
    let chooser = Proxy::new(bus, PORTAL, PORTAL_PATH, FILE_CHOOSER).await?;
    // Both are listened for first, since either may come before the reply to the call.
    let mut owners = chooser.receive_owner_changed().await?;
    let rule = MatchRule::builder().msg_type(zbus::message::Type::Signal).interface(REQUEST)?.member("Response")?;
    let mut responses = MessageStream::for_match_rule(rule.build(), bus, None).await?;
    let request = show(&chooser, pick).await?;

    let response = async {
        while let Some(message) = responses.try_next().await? {
            if message.header().path() == Some(&*request) {
                return read_response(&message);
            }
        }
        Ok(Answer::Failed)
    };
    let portal_gone = async {
        owners.find(Option::is_none).await;
        Ok(Answer::Failed)
    };
    future::or(response, portal_gone).await
}

/// Returns the path from which the response will come.
async fn show(chooser: &Proxy<'_>, pick: &Pick) -> zbus::Result<OwnedObjectPath> {
    const NO_PARENT_WINDOW: &str = "";
    let call = async |method: &'static str, title: &str, option: (&str, Value<'_>)| {
        chooser.call(method, &(NO_PARENT_WINDOW, title, HashMap::from([option]))).await
    };
    match pick {
        Pick::File => call("OpenFile", "Open", ("directory", false.into())).await,
        Pick::Folder => call("OpenFile", "Choose a folder", ("directory", true.into())).await,
        Pick::NewFile(name) => call("SaveFile", "Save", ("current_name", name.as_str().into())).await,
    }
}

fn read_response(message: &Message) -> zbus::Result<Answer> {
    let (code, mut results): (u32, HashMap<String, OwnedValue>) = message.body().deserialize()?;
    Ok(match (code, results.remove("uris")) {
        (CHOSEN, Some(uris)) => {
            let uris = Vec::<String>::try_from(uris)?;
            uris.first().and_then(|uri| path_of(uri)).map_or(Answer::Failed, Answer::Chosen)
        }
        (CANCELLED, _) => Answer::Cancelled,
        _ => Answer::Failed,
    })
}

fn path_of(uri: &str) -> Option<PathBuf> {
    let bytes = percent_encoding::percent_decode_str(uri.strip_prefix("file://")?).collect();
    Some(OsString::from_vec(bytes).into())
}

#[cfg(test)]
#[path = "portal_tests.rs"]
mod tests;
