//! Trunk runs this on the built site. It names the folder of scripts and WebAssembly after a hash of the site, so
//! that a page can only ever load the files that it was built with, and tells the service worker what to keep.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

/// The folder's name in the sources.
const UNVERSIONED_FOLDER: &str = "app-VERSION";
const FILE_LIST: &str = "[/* FILES */]";
const SERVICE_WORKER: &str = "service-worker.js";
const PAGES: [&str; 2] = ["index.html", "embed.html"];

fn main() -> io::Result<()> {
    let site = env::var_os("TRUNK_STAGING_DIR").ok_or_else(|| io::Error::other("`trunk build` runs this program"))?;
    let site = PathBuf::from(site);
    let mut files = files_in(&site)?;
    let folder = format!("app-{:016x}", hash(&site, &files)?);
    files.retain(|file| file != SERVICE_WORKER);
    fill_in(&site.join(SERVICE_WORKER), FILE_LIST, &format!("{files:?}"))?;
    for file in PAGES.into_iter().chain([SERVICE_WORKER]) {
        fill_in(&site.join(file), UNVERSIONED_FOLDER, &folder)?;
    }
    fs::rename(site.join(UNVERSIONED_FOLDER), site.join(folder))
}

/// As addresses relative to the site, in order.
fn files_in(site: &Path) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(site).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let relative = entry.path().strip_prefix(site).map_err(io::Error::other)?;
            files.push(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        }
    }
    Ok(files)
}

fn hash(site: &Path, files: &[String]) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for file in files {
        file.hash(&mut hasher);
        fs::read(site.join(file))?.hash(&mut hasher);
    }
    Ok(hasher.finish())
}

fn fill_in(file: &Path, blank: &str, value: &str) -> io::Result<()> {
    let text = fs::read_to_string(file)?;
    if !text.contains(blank) {
        return Err(io::Error::other(format!("{} has no {blank}", file.display())));
    }
    fs::write(file, text.replace(blank, value))
}
