//! Loads and plays one large story in Greenroom, yarnspinner and bladeink.
//!
//! `story [--lines N] [--without ENGINE]` compares them, each in a process of its own, at full size
//! and at a tenth. `story --write DIR` only writes the story.

#[cfg(feature = "bladeink")]
mod bladeink;
mod greenroom;
mod measure;
mod sources;
#[cfg(feature = "yarnspinner")]
mod yarnspinner;

use std::{error::Error, path::Path, process::Command};

use measure::Figures;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Loads the story in a folder, and plays this many of its talks.
type Engine = fn(&Path, usize) -> Fallible<Figures>;

const ENGINES: &[(&str, Engine)] = &[
    ("greenroom", greenroom::measure_yarn),
    ("greenroom-ink", greenroom::measure_ink),
    ("greenroom-pack", greenroom::measure_yarn_pack),
    ("greenroom-ink-pack", greenroom::measure_ink_pack),
    #[cfg(feature = "bladeink")]
    ("bladeink", bladeink::measure),
    #[cfg(feature = "bladeink")]
    ("bladeink-json", bladeink::measure_json),
    #[cfg(feature = "bladeink")]
    ("bladeink-image", bladeink::measure_image),
    #[cfg(feature = "yarnspinner")]
    ("yarnspinner", yarnspinner::measure),
];

const FULL_SIZE: usize = 170_220;
/// An engine is run up to this many times, while that has taken less than `PATIENCE` seconds.
const RUNS: usize = 5;
const PATIENCE: f64 = 30.0;
/// How many times better than the better peer Greenroom must be: loading, memory, a line.
const REQUIRED: [f64; 3] = [5.0, 4.0, 10.0];
/// The same for Ink, against bladeink.
const REQUIRED_OF_INK: [f64; 3] = [8.0, 4.0, 10.0];
/// The same for each pack, against bladeink's validated image: loading and memory.
const REQUIRED_OF_PACKS: [f64; 2] = [3.0, 1.0];
/// The seconds that one step of opening a pack may take: a tenth of what a web page can spare.
const LONGEST_STEP: f64 = 0.005;
/// Ten times the story may cost this many times as much, and still count as linear.
const LINEAR: f64 = 15.0;

pub fn run(arguments: &[String]) -> Result<(), String> {
    dispatch(arguments).map_err(|error| error.to_string())
}

fn dispatch(arguments: &[String]) -> Fallible<()> {
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    if let ["--child", name, folder, talks] = arguments[..] {
        let (_, engine) = ENGINES
            .iter()
            .find(|(known, _)| *known == name)
            .ok_or("no such engine")?;
        println!(
            "{}",
            serde_json::to_string(&engine(folder.as_ref(), talks.parse()?)?)?
        );
        return Ok(());
    }
    let (mut lines, mut folder) = (FULL_SIZE, None);
    let mut engines: Vec<_> = ENGINES.iter().map(|(name, _)| *name).collect();
    for option in arguments.chunks(2) {
        match *option {
            ["--lines", count] => lines = count.parse()?,
            ["--write", path] => folder = Some(path),
            ["--without", peer @ ("bladeink" | "yarnspinner")] => {
                engines.retain(|name| !name.starts_with(peer))
            }
            _ => {
                return Err(
                    "use `--lines N`, `--without bladeink|yarnspinner` or `--write DIR`".into(),
                );
            }
        }
    }
    match folder {
        Some(folder) => Ok(sources::write(lines, folder.as_ref())?),
        None if lines < 10 * sources::LINES_A_TALK => Err("`--lines` must be at least 200".into()),
        None => compare(lines, &engines),
    }
}

fn compare(lines: usize, engines: &[&str]) -> Fallible<()> {
    println!(
        "| engine | lines | to playable | its CPU time | peak memory | a line | its CPU time |"
    );
    println!("|---|---|---|---|---|---|---|");
    let ((tenth, _), (full, step)) = (table(lines / 10, engines)?, table(lines, engines)?);
    let [growth, of_ink] = [0, 1].map(|ours| full[ours].load.cpu / tenth[ours].load.cpu);
    println!(
        "\nTen times the lines took {growth:.1} times the CPU time to load, and {of_ink:.1} in Ink."
    );
    let mut is_met = growth.max(of_ink) <= LINEAR;
    let row = |wanted: &str| engines.iter().position(|name| *name == wanted);
    let (bladeink, image) = (row("bladeink"), row("bladeink-image"));
    let from_source = [bladeink, row("yarnspinner")].into_iter().flatten();
    for (index, name) in ["to playable", "peak memory", "a line"]
        .into_iter()
        .enumerate()
    {
        let peers = from_source
            .clone()
            .filter_map(|peer| full[peer].costs()[index]);
        if let Some((peer, ours)) = peers.reduce(f64::min).zip(full[0].costs()[index]) {
            let (ratio, required) = (peer / ours, REQUIRED[index]);
            println!(
                "Against the better peer, {name}: {ratio:.1} times better ({required} required)."
            );
            is_met &= ratio >= required;
        }
        if let Some((peer, ours)) =
            bladeink.and_then(|peer| full[peer].costs()[index].zip(full[1].costs()[index]))
        {
            let (ratio, required) = (peer / ours, REQUIRED_OF_INK[index]);
            println!(
                "On Ink against bladeink, {name}: {ratio:.1} times better ({required} required)."
            );
            is_met &= ratio >= required;
        }
        for pack in [2, 3] {
            let costs =
                image.and_then(|peer| full[peer].costs()[index].zip(full[pack].costs()[index]));
            if let Some(((peer, ours), required)) = costs.zip(REQUIRED_OF_PACKS.get(index)) {
                let (ratio, pack) = (peer / ours, engines[pack]);
                println!(
                    "{pack} against the image, {name}: {ratio:.1} times better ({required} required)."
                );
                is_met &= ratio > *required;
            }
        }
    }
    let [took, most] = [step, LONGEST_STEP].map(|seconds| seconds * 1e3);
    println!("The longest step in opening a pack took {took:.1} ms ({most} allowed).");
    is_met &= step <= LONGEST_STEP;
    // The targets are set for the full size; a small story is mostly the cost of starting up.
    if is_met || lines < FULL_SIZE {
        Ok(())
    } else {
        Err("a target was missed".into())
    }
}

/// Prints a row for each engine. It also gives the longest step in opening a pack.
fn table(lines: usize, engines: &[&str]) -> Fallible<(Vec<Figures>, f64)> {
    let folder = tempfile::tempdir()?;
    sources::write(lines, folder.path())?;
    let step = greenroom::pack(folder.path())?;
    #[cfg(feature = "bladeink")]
    if engines.contains(&"bladeink") {
        bladeink::compile(folder.path())?;
    }
    let mut rows: Vec<Figures> = Vec::new();
    for engine in engines {
        let figures = median(engine, folder.path(), lines / sources::LINES_A_TALK)?;
        if rows.first().is_some_and(|ours| ours.shown != figures.shown) {
            return Err(format!("{engine} showed other text than Greenroom did").into());
        }
        println!("| {engine} | {lines} | {figures} |");
        rows.push(figures);
    }
    Ok((rows, step))
}

/// The run with the middle load time.
fn median(engine: &str, folder: &Path, talks: usize) -> Fallible<Figures> {
    let (mut runs, mut spent) = (Vec::<Figures>::new(), 0.0);
    while runs.len() < RUNS && spent < PATIENCE {
        let mut child = Command::new(std::env::current_exe()?);
        let output = child
            .args(["story", "--child", engine])
            .arg(folder)
            .arg(talks.to_string())
            .output()?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(format!(
                "{engine} failed ({}); if memory ran out, add `--without {engine}`\n{said}",
                output.status
            )
            .into());
        }
        let figures: Figures = serde_json::from_slice(&output.stdout)?;
        spent += figures.load.wall + figures.play.wall;
        runs.push(figures);
    }
    runs.sort_by(|a, b| a.load.wall.total_cmp(&b.load.wall));
    Ok(runs.swap_remove(runs.len() / 2))
}
