fn main() {
    // The library is embedded by a macro, which cannot tell Cargo that a new file matters.
    println!("cargo::rerun-if-changed=patterns");
    #[cfg(feature = "window")]
    icon_font::write().expect("the icon font could not be made");
    #[cfg(feature = "window")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        add_windows_resources().expect("the program's icon could not be added");
    }
}

#[cfg(feature = "window")]
fn add_windows_resources() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/windows");
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon("packaging/windows/petri.ico");
    resources.set_manifest_file("packaging/windows/petri.manifest");
    resources.set("ProductName", "Petri");
    resources.set("FileDescription", "Petri");
    resources.compile()
}

/// The whole font would be a ninth of the web version, so only the icons that the window names are kept.
#[cfg(feature = "window")]
mod icon_font {
    use std::collections::BTreeSet;
    use std::error::Error;
    use std::path::PathBuf;
    use std::{env, fs};

    use font_subset::Font;
    use lucide_icons::{Icon, LUCIDE_FONT_BYTES};
    use walkdir::WalkDir;

    const WINDOW_SOURCE: &str = "src/ui";

    pub fn write() -> Result<(), Box<dyn Error>> {
        println!("cargo::rerun-if-changed={WINDOW_SOURCE}");
        let mut kept = BTreeSet::new();
        for entry in WalkDir::new(WINDOW_SOURCE) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                for variant in icon_variants(&fs::read_to_string(path)?) {
                    kept.insert(Icon::try_from(lucide_name(variant).as_str())?.unicode());
                }
            }
        }
        let font = Font::opentype(LUCIDE_FONT_BYTES)?.subset(&kept)?.to_opentype();
        fs::write(PathBuf::from(env::var("OUT_DIR")?).join("icons.ttf"), font)?;
        Ok(())
    }

    fn icon_variants(source: &str) -> impl Iterator<Item = &str> {
        let paths = source.split(|character: char| !character.is_alphanumeric() && character != ':');
        paths.filter_map(|path| path.trim_start_matches(':').strip_prefix("Icon::"))
    }

    /// `FlipVertical2` is `flip-vertical-2`, and `Grid3x3` is `grid-3x3`.
    fn lucide_name(variant: &str) -> String {
        let mut name = String::new();
        for character in variant.chars() {
            let starts_number = character.is_ascii_digit() && !name.contains(|seen: char| seen.is_ascii_digit());
            if !name.is_empty() && (character.is_ascii_uppercase() || starts_number) {
                name.push('-');
            }
            name.push(character.to_ascii_lowercase());
        }
        name
    }
}
