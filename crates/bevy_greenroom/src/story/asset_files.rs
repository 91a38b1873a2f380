//! Assets as plain files, which no `.meta` file has a say in.

use crate::frame::pacer::Pacer;
use bevy::{
    asset::{
        AssetPath, AssetServerMode, AsyncReadExt, AsyncSeekExt,
        io::{AssetReaderError, ErasedAssetReader, Reader},
    },
    prelude::*,
    tasks::futures_lite::StreamExt,
};
use std::{io, path::Path};

/// Enough of a file for [`is_host_page`].
pub(crate) const OPENING_BYTES: u64 = 256;

fn reader<'a>(server: &'a AssetServer, path: &AssetPath) -> io::Result<&'a dyn ErasedAssetReader> {
    let source = server.get_source(path.source()).map_err(io::Error::other)?;
    match server.mode() {
        AssetServerMode::Unprocessed => Ok(source.reader()),
        AssetServerMode::Processed => source.processed_reader().map_err(io::Error::other),
    }
}

/// Up to `most` bytes of a file, or `None` if it is not there. The asset server would log that.
pub(crate) async fn read(
    server: &AssetServer,
    path: &AssetPath<'_>,
    most: u64,
) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match reader(server, path)?.read(path.path()).await {
        Ok(file) => file.take(most).read_to_end(&mut bytes).await?,
        Err(AssetReaderError::NotFound(_)) => return Ok(None),
        Err(error) => return Err(io::Error::other(error)),
    };
    Ok((!is_host_page(path, &bytes)).then_some(bytes))
}

/// Up to `most` bytes. Copying a large pack in one go would freeze a web page.
pub(super) async fn read_paced(
    file: &mut dyn Reader,
    most: u64,
    pacer: &mut Pacer,
) -> io::Result<Vec<u8>> {
    let (mut bytes, mut piece) = (Vec::new(), vec![0; 1 << 18]);
    if let Ok(file) = file.seekable() {
        bytes.reserve_exact(file.seek(io::SeekFrom::End(0)).await?.min(most) as usize);
        file.seek(io::SeekFrom::Start(0)).await?;
    }
    let mut file = file.take(most);
    while let count @ 1.. = file.read(&mut piece).await? {
        bytes.extend_from_slice(&piece[..count]);
        pacer.pause_if_due().await;
    }
    Ok(bytes)
}

/// Many web hosts answer with their index page for a file that they do not have.
pub(super) fn is_host_page(path: &AssetPath, bytes: &[u8]) -> bool {
    let extension = path.path().extension().unwrap_or_default();
    let begins = |opening: &str| {
        let start = bytes.trim_ascii_start().get(..opening.len());
        start.is_some_and(|it| it.eq_ignore_ascii_case(opening.as_bytes()))
    };
    // A published Twine story is a page.
    let is_meant = (["html", "htm"].iter()).any(|it| extension.eq_ignore_ascii_case(it));
    !is_meant && (begins("<!doctype html") || begins("<html"))
}

/// A folder's entries as full paths, those of folders ending in `/`.
pub(super) async fn list(server: &AssetServer, folder: &AssetPath<'_>) -> io::Result<Vec<String>> {
    let reader = reader(server, folder)?;
    let paths = reader.read_directory(folder.path()).await;
    let (mut paths, mut entries) = (paths.map_err(io::Error::other)?, Vec::new());
    while let Some(path) = paths.next().await {
        let is_folder = reader.is_directory(&path).await.unwrap_or(false);
        entries.push(with_slashes(&path) + if is_folder { "/" } else { "" });
    }
    // Bevy gives every folder on a web host as empty.
    if cfg!(target_arch = "wasm32") && entries.is_empty() {
        return Err(io::Error::other(greenroom_import::NEVER_LISTED));
    }
    Ok(entries)
}

pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
