//! How much a player downloads.

use crate::site::files_in;
use anyhow::{Result, ensure};
use flate2::{Compression, read::GzEncoder};
use std::{fs::File, io, path::Path};

/// Megabytes, compressed. The target is not met: see `docs/benchmarks.md`.
const TARGET_SHARE: f64 = 1.5;
/// A little over today's share, so that growth is noticed.
const LARGEST_SHARE: f64 = 4.0;

pub fn report(site: &Path, with_greenroom: &Path, without: &Path) -> Result<()> {
    let (program, assets) = compressed(site)?;
    let share = compressed(with_greenroom)?.0 - compressed(without)?.0;
    println!("{} is ready to upload. With gzip:", site.display());
    println!("  {program:5.2} MB  the program and its page");
    println!(
        "  {share:5.2} MB  of that is Greenroom, with its default features; the target is {TARGET_SHARE}"
    );
    println!("  {assets:5.2} MB  assets, each fetched when the game asks for it");
    ensure!(
        share < LARGEST_SHARE,
        "Greenroom's share has grown past {LARGEST_SHARE} MB"
    );
    Ok(())
}

/// Megabytes of all but the assets, and of those.
fn compressed(site: &Path) -> Result<(f64, f64)> {
    let (mut program, mut assets) = (0.0, 0.0);
    for (name, path) in files_in(site)? {
        let mut gzip = GzEncoder::new(File::open(path)?, Compression::default());
        let size = io::copy(&mut gzip, &mut io::sink())? as f64 / 1e6;
        match name.starts_with("assets/") {
            true => assets += size,
            false => program += size,
        }
    }
    Ok((program, assets))
}
