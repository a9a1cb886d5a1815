//! `petri completions`

use std::io::{self, Write};

use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  petri completions bash > ~/.local/share/bash-completion/completions/petri
  petri completions fish > ~/.config/fish/completions/petri.fish")]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn write(arguments: &Arguments, mut program: clap::Command, out: &mut impl Write) -> io::Result<()> {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    let name = program.get_name().to_owned();
    clap_complete::generate(arguments.shell, &mut program, name, &mut script);
    out.write_all(&script)
}
