//! The command line's contract.

mod documents;
mod driver;
mod help;
#[cfg(unix)]
mod links;
mod pipes;
mod print;
mod reading;
mod refusals;
mod render;
mod run;
mod search;
mod several;
mod states;
#[cfg(unix)]
mod terminal;
mod verdicts;
