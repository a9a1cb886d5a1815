//! Reading a folder or zip into a collection.

use crate::files::Source;
use crate::host::Host;
use crate::library::{Collection, CollectionError};

/// Reads every file, for as long as `keep_going` says.
pub fn scan(source: &Source, host: &Host, keep_going: &dyn Fn() -> bool) -> Result<Collection, CollectionError> {
    let name = source.name();
    let mut collection = Collection::from_origin(&name);
    match source {
        Source::Path(path) => match host.files.files_under(path) {
            Some(files) => {
                for file in files.take_while(|_| keep_going()) {
                    collection.add(file.strip_prefix(path).unwrap_or(&file), host.files.read(&file))?;
                }
            }
            None => {
                let zip = host.files.read(path).map_err(|error| CollectionError::Unreadable { name, error })?;
                collection.add_zip(&zip, keep_going)?;
            }
        },
        Source::Bytes { bytes, .. } => collection.add_zip(bytes, keep_going)?,
        Source::Reference(_) | Source::Pattern(_) => return Err(CollectionError::OtherKind(name)),
    }
    collection.shapes.sort_by_cached_key(|shape| shape.name.to_lowercase());
    Ok(collection)
}
