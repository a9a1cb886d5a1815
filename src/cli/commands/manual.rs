//! `petri manual`

use std::io::{self, Write};

use clap_mangen::Man;

/// One page, with a section for each command where clap would refer to a page of its own.
pub fn write(program: clap::Command, out: &mut impl Write) -> io::Result<()> {
    let commands: Vec<_> = program.get_subcommands().cloned().collect();
    let page = Man::new(program);
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    page.render_extra_section(out)?;
    for command in commands {
        write_command(command, out)?;
    }
    Ok(())
}

fn write_command(command: clap::Command, out: &mut impl Write) -> io::Result<()> {
    let name = format!("petri {}", command.get_name());
    writeln!(out, ".SH \"{}\"", name.to_uppercase())?;
    let has_examples = command.get_after_help().is_some();
    let page = Man::new(command.bin_name(name));
    let mut sections = Vec::new();
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    if has_examples {
        page.render_extra_section(&mut sections)?;
    }
    // Their headings become plain breaks between paragraphs.
    for line in String::from_utf8_lossy(&sections).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    Ok(())
}
