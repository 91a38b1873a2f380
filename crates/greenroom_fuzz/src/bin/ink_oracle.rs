//! Compares random walks with those of inkjs. `cargo xtask ink` sets it up and runs it.
//!
//! `ink_oracle FOLDER STORIES [GAME.ink...]`, where inkjs is installed in `FOLDER`.

use std::{env, error::Error, fs, path::Path, process::Command, sync::Arc};

use greenroom_fuzz::ink::{Walk, random_story};

const WALKS_A_GAME: usize = 200;
const WALKS_A_STORY: usize = 4;
const FAILURES_SHOWN: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [folder, count, games @ ..] = &arguments[..] else {
        return Err("usage: ink_oracle FOLDER STORIES [GAME.ink...]".into());
    };
    let folder = Path::new(folder);
    fs::write(folder.join("walk.mjs"), include_str!("ink_oracle.mjs"))?;
    let mut stories = Vec::new();
    for seed in 0..count.parse()? {
        let path = folder.join(format!("random-{seed}.ink"));
        fs::write(&path, random_story(seed))?;
        stories.push(path.display().to_string());
    }
    let games = games.iter().map(|game| without_shuffles(game, folder));
    let games = games.collect::<Result<Vec<_>, _>>()?;
    let mut failures = compare(folder, &games, WALKS_A_GAME, "games")?;
    failures += compare(folder, &stories, WALKS_A_STORY, "random stories")?;
    if failures > 0 {
        return Err(format!("{failures} stories went differently").into());
    }
    Ok(())
}

/// Gives how many of the stories went differently.
fn compare(
    folder: &Path,
    paths: &[String],
    walks: usize,
    what: &str,
) -> Result<usize, Box<dyn Error>> {
    let (mut failures, mut walked, mut events) = (0, 0, 0);
    for batch in paths.chunks(50) {
        let output = Command::new("node")
            .arg(folder.join("walk.mjs"))
            .arg(walks.to_string())
            .args(batch)
            .output()?;
        if !output.status.success() {
            return Err(
                format!("inkjs failed: {}", String::from_utf8_lossy(&output.stderr)).into(),
            );
        }
        let all: Vec<Vec<Walk>> = serde_json::from_slice(&output.stdout)?;
        for (path, walks) in batch.iter().zip(all) {
            walked += walks.len();
            events += walks.iter().map(|walk| walk.events.len()).sum::<usize>();
            let loaded = greenroom_import::load_path(path).map_err(|errors| errors.to_string());
            let compared = loaded.map(|it| Arc::new(it.story)).and_then(|story| {
                walks
                    .iter()
                    .try_for_each(|walk| walk.compare(&story, |_| {}))
            });
            if let Err(difference) = compared {
                failures += 1;
                if failures <= FAILURES_SHOWN {
                    println!("{path}: {difference}");
                }
            }
        }
    }
    println!(
        "{} {what}, {walked} walks, {events} lines and menus: {failures} went differently",
        paths.len()
    );
    Ok(failures)
}

/// No two runtimes shuffle alike, so a game of one file is copied with cycles in their place.
fn without_shuffles(game: &str, folder: &Path) -> Result<String, Box<dyn Error>> {
    let text = fs::read_to_string(game)?;
    if !text.contains("{~") {
        return Ok(game.into());
    }
    let copy = folder.join(Path::new(game).file_name().unwrap_or_default());
    fs::write(&copy, text.replace("{~", "{&"))?;
    Ok(copy.display().to_string())
}
