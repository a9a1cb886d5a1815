//! The command line's contract.

mod documents;
mod driver;
#[cfg(unix)]
mod links;
mod print;
mod reading;
mod refusals;
mod render;
mod run;
mod search;
mod states;
#[cfg(unix)]
mod terminal;
mod verdicts;
