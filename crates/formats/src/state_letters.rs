//! States in run-length bodies: `A` to `X` are 1 to 24, and each prefix adds as many again.

use petri_engine::State;

const LETTERS: u8 = 24;
/// The prefix that adds 24.
pub const FIRST_RLE_PREFIX: u8 = b'p';
pub const FIRST_MCELL_PREFIX: u8 = b'a';

/// It may be past the last [`State`].
pub fn state_of(letter: u8) -> u32 {
    u32::from(letter - b'A') + 1
}

/// What a prefix adds to the state of the letter after it.
pub fn added_by(prefix: u8, first_prefix: u8) -> u32 {
    u32::from(LETTERS) * (u32::from(prefix - first_prefix) + 1)
}

/// The prefix and the letter in RLE, for a state above 0.
pub fn spell(state: State) -> (Option<char>, char) {
    let rounds = (state - 1) / LETTERS;
    let prefix = rounds.checked_sub(1).map(|index| char::from(FIRST_RLE_PREFIX + index));
    (prefix, char::from(b'A' + (state - 1) % LETTERS))
}
