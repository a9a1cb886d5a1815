//! The folders that hold rule files.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use directories::BaseDirs;
use petri_workbench::host::RulePlaces;
use petri_workbench::library::OwnRules;
use petri_workbench::storage::RULES_FOLDER;

use super::Store;

static GIVEN_FOLDERS: OnceLock<Vec<PathBuf>> = OnceLock::new();
static GOLLY_FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(golly_folders);

/// Takes the folders of `--rules`, for the whole process. Only the first call counts.
pub fn set_rule_folders(folders: Vec<PathBuf>) {
    GIVEN_FOLDERS.get_or_init(|| folders);
}

pub fn rule_places() -> RulePlaces {
    RulePlaces {
        given_folders: GIVEN_FOLDERS.get().cloned().unwrap_or_default(),
        own_folder: Some(Store::usual_folder().join(RULES_FOLDER)),
        own: OwnRules::default(),
        golly_folders: GOLLY_FOLDERS.clone(),
    }
}

/// The user's rules in Golly, and then those that come with it.
fn golly_folders() -> Vec<PathBuf> {
    let mut gollys = Vec::new();
    let mut program_folders = Vec::new();
    if let Some(user) = BaseDirs::new() {
        gollys.push(user.home_dir().join(".golly"));
        // Application Support on macOS, and AppData\Roaming on Windows.
        gollys.push(user.data_dir().join("Golly"));
        if cfg!(target_os = "macos") {
            program_folders.push(user.home_dir().join("Applications"));
        }
    }
    if cfg!(windows) {
        program_folders.extend(["ProgramFiles", "ProgramFiles(x86)"].iter().filter_map(env::var_os).map(PathBuf::from));
    } else if cfg!(target_os = "macos") {
        program_folders.push("/Applications".into());
    } else {
        gollys.extend(["/usr/local/share/golly", "/usr/share/golly"].map(PathBuf::from));
    }
    gollys.extend(program_folders.iter().flat_map(|folder| unpacked_gollys(folder)));
    gollys.iter().map(|golly| golly.join("Rules")).collect()
}

/// Golly has no installer: it is a folder such as `golly-4.3-mac`. The latest comes first.
fn unpacked_gollys(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let gollys = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with("golly"));
    let mut paths: Vec<_> = gollys.map(|entry| entry.path()).collect();
    paths.sort_by(|a, b| b.cmp(a));
    paths
}
