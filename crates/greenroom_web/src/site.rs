//! The folder that is uploaded.

use anyhow::{Context, Result, ensure};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

pub const PROGRAM: &str = "game_bg.wasm";

const PAGE: [(&str, &str); 3] = [
    ("index.html", include_str!("../page/index.html")),
    ("start.js", include_str!("../page/start.js")),
    ("downloads.js", include_str!("../page/downloads.js")),
];

pub fn write(game: &Path, out: &Path, assets: &[PathBuf]) -> Result<()> {
    fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
    let out = &out.canonicalize()?;
    let is_ours = out.join(PROGRAM).exists() || fs::read_dir(out)?.next().is_none();
    ensure!(
        is_ours,
        "{} holds other files; name a new or empty folder",
        out.display()
    );
    for folder in assets {
        ensure!(
            !out.starts_with(folder.canonicalize()?),
            "{} is among the assets; name a folder elsewhere",
            out.display()
        );
    }

    Bindgen::new()
        .input_path(game)
        .out_name("game")
        .web(true)?
        .remove_name_section(true)
        .generate(out)?;
    let mut sizes = BTreeMap::from([(PROGRAM.to_owned(), out.join(PROGRAM).metadata()?.len())]);
    for folder in assets {
        for (name, path) in files_in(folder)? {
            let name = format!("assets/{name}");
            let copy = out.join(&name);
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            let size = fs::copy(&path, copy).with_context(|| format!("cannot copy {name}"))?;
            sizes.insert(name, size);
        }
    }
    let sizes = serde_json::to_string_pretty(&sizes)?;
    fs::write(out.join("files.js"), format!("export default {sizes};\n"))?;
    let title = game.file_stem().unwrap_or_default().to_string_lossy();
    for (name, text) in PAGE {
        fs::write(out.join(name), text.replace("{{title}}", &title))?;
    }
    Ok(())
}

/// Each file at any depth that is not hidden, by its name from the folder, with `/` between parts.
pub fn files_in(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let mut files = BTreeMap::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    for entry in
        (walk.into_iter()).filter_entry(|it| !it.file_name().to_string_lossy().starts_with('.'))
    {
        let path = entry?.into_path();
        if path.is_file() {
            let parts = path.strip_prefix(folder)?.iter();
            let name = Vec::from_iter(parts.map(|it| it.to_string_lossy())).join("/");
            files.insert(name, path);
        }
    }
    Ok(files)
}
