//! A lock file: what each translation was made from, or what each clip says.

use std::collections::BTreeMap;
use std::path::Path;

use greenroom_story::{Diagnostic, decode_source};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::read_file;
use crate::failure::Outcome;

const VERSION: u32 = 1;

/// Sorted, so that it merges well.
#[derive(Serialize, Deserialize)]
pub struct Ledger<T> {
    version: u32,
    pub lines: BTreeMap<String, T>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl<T: Serialize + DeserializeOwned> Ledger<T> {
    /// A file that is not there is an empty one.
    pub fn read(path: &Path) -> Outcome<Self> {
        if !path.exists() {
            return Ok(Self {
                version: VERSION,
                lines: BTreeMap::new(),
            });
        }
        let name = path.display().to_string();
        let text = decode_source(&name, read_file(path)?)?;
        let damaged = |error| {
            Diagnostic::error("syntax", format!("this lock file is damaged: {error}"))
                .in_file(&name)
                .with_remedy("finish any merge in it, or restore it from version control")
        };
        let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
        if version != VERSION {
            let message = format!(
                "this lock file is version {version}, and this Greenroom reads version {VERSION}"
            );
            Err(Diagnostic::error("version", message)
                .in_file(&name)
                .with_remedy("update Greenroom"))?;
        }
        Ok(serde_json::from_str(&text).map_err(damaged)?)
    }

    pub fn to_bytes(&self) -> Outcome<Vec<u8>> {
        let mut bytes = serde_json::to_vec_pretty(self).map_err(std::io::Error::from)?;
        bytes.push(b'\n');
        Ok(bytes)
    }
}
