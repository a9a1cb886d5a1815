//! What some text should be read as.

use petri_engine::Pattern;
use petri_formats::{PatternFile, Remark, read_text};

#[track_caller]
pub fn check(text: &str, picture: &str, remarks: &[Remark]) -> PatternFile {
    let file = read_text(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(file.snapshot.pattern, Pattern::from_picture(picture), "{text}");
    assert_eq!(file.remarks, remarks, "{text}");
    file
}

#[track_caller]
pub fn check_refused(text: &str, message: &str) {
    let error = read_text(text).expect_err(text).to_string();
    assert!(error.contains(message), "{error}\n{text}");
}
