//! Autosaves and replaced dishes, in whichever store the platform has.

use web_time::{Duration, SystemTime, UNIX_EPOCH};

use super::Store;
use crate::workbench::{Keepsake, Notice, Parcel};

/// The folder of the store that holds replaced dishes, and how many it keeps.
const REPLACED: &str = "replaced";
const MOST_REPLACED: usize = 10;

/// A dish that can be brought back.
pub struct Recoverable {
    pub key: String,
    /// How long ago it was replaced. `None` if it is another window's.
    pub age: Option<Duration>,
}

pub(super) fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

pub(super) fn replaced_key(time: Duration) -> String {
    format!("{REPLACED}/{:016}.petri.gz", time.as_millis())
}

fn time_of(key: &str) -> Option<Duration> {
    key.split(['/', '.']).nth(1)?.parse().ok().map(Duration::from_millis)
}

impl Store {
    /// Stores what the workbench hands over. A lasting failure is reported once.
    pub(super) fn keep(&self, keepsake: Keepsake, parcel: Parcel, is_failing: &mut bool) -> Option<Notice> {
        let bytes = parcel.into_bytes();
        let outcome = match keepsake {
            Keepsake::Autosave => self.save(&self.autosave_key(), &bytes),
            // The oldest make way only for one that has been stored.
            Keepsake::Replaced => self.save(&replaced_key(now()), &bytes).inspect(|()| {
                self.list(REPLACED).iter().rev().skip(MOST_REPLACED).for_each(|key| drop(self.remove(key)));
            }),
        };
        let was_failing = std::mem::replace(is_failing, outcome.is_err());
        let text = format!("Autosave is not working: {}. Save to a file to keep your work.", outcome.err()?);
        (!was_failing).then_some(Notice { text, is_error: true })
    }

    /// The replaced dishes, latest first, and then the autosaves of other windows.
    pub fn recoverable(&self) -> Vec<Recoverable> {
        let keys = self.list(REPLACED).into_iter().rev().chain(self.other_autosaves());
        keys.map(|key| Recoverable { age: time_of(&key).map(|time| now().saturating_sub(time)), key }).collect()
    }
}
