//! Reading a folder or zip into a collection.

use crate::files::{RuleSearch, Source};
use crate::host::Host;
use crate::library::{Collection, CollectionError, GatheredFiles};

/// Reads every file, for as long as `keep_going` says.
pub fn scan(source: &Source, host: &Host, keep_going: &dyn Fn() -> bool) -> Result<Collection, CollectionError> {
    let name = source.name();
    let mut collection = Collection::from_origin(&name);
    let mut gathered = GatheredFiles::default();
    match source {
        Source::Path(path) => match host.files.files_under(path) {
            Some(files) => {
                for file in files.take_while(|_| keep_going()) {
                    collection.gather(
                        file.strip_prefix(path).unwrap_or(&file),
                        host.files.read(&file),
                        &mut gathered,
                    )?;
                }
            }
            None => {
                let zip = host.files.read(path).map_err(|error| CollectionError::Unreadable { name, error })?;
                collection.gather_zip(&zip, &mut gathered, keep_going)?;
            }
        },
        Source::Bytes { bytes, .. } => collection.gather_zip(bytes, &mut gathered, keep_going)?,
        Source::Reference(_) | Source::Pattern(_) => return Err(CollectionError::OtherKind(name)),
    }
    collection.add_gathered(gathered, &RuleSearch::new(host), keep_going)?;
    collection.shapes.sort_by_cached_key(|shape| (shape.name.to_lowercase(), shape.path()));
    Ok(collection)
}
