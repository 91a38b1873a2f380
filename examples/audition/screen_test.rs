//! The screen test: other people's characters, on defaults, in awkward rooms, judged by the picture.
//! `docs/testing.md` has the method.

mod baseline;
mod cast;
mod controls;
mod figures;
mod judge;
mod rooms;
mod scene;

use crate::{
    Result, cannot_write, our_file,
    sheet::{self, Sheet, Tile},
    stills,
    studio::Studio,
};
use bevy::{anti_alias::fxaa::Fxaa, prelude::*, render::render_resource::TextureUsages};
use cast::Cast;
use figures::Figures;
use rooms::{Kit, Room};
use scene::{Crew, Scene};
use serde::de::DeserializeOwned;
use std::{collections::BTreeSet, fs, path::PathBuf, time::Instant};

#[derive(clap::Args)]
pub struct Options {
    /// Where to write the sheets, figures.md and reasons.txt
    #[arg(value_name = "DIR")]
    out: PathBuf,
    /// Film only in these rooms
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    room: Vec<String>,
    /// Film only the scenes that have one of these characters
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    character: Vec<String>,
    /// Leave out the baseline
    #[arg(long)]
    no_baseline: bool,
    /// Film only the first scene of each room, and no baseline
    #[arg(long)]
    quick: bool,
    /// Also save each picture by itself
    #[arg(long)]
    pictures: bool,
    /// The size of a picture
    #[arg(long, value_name = "WxH", default_value = "480x270", value_parser = stills::parse_size)]
    size: UVec2,
}

impl Options {
    /// The scenes to film in a room, each with its number there.
    fn scenes<'a>(&self, room: &'a Room) -> Vec<(usize, Scene<'a>)> {
        let allows = |filter: &[String], name: &str| {
            filter.is_empty() || filter.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let scenes = (1..).zip(room.scenes()).filter(|(_, scene)| {
            let has_character = scene.cast.iter().any(|it| allows(&self.character, it));
            has_character && allows(&self.room, &room.name)
        });
        let most = if self.quick { 1 } else { usize::MAX };
        scenes.take(most).collect()
    }
}

pub fn run(options: &Options) -> Result {
    let corpus = std::env::var_os("GREENROOM_CORPUS").map(PathBuf::from);
    let corpus = corpus.ok_or(
        "the screen test has no models to film\n  set GREENROOM_CORPUS to the folder that has \
         cast/ and sets/",
    )?;
    let (mut cast, mut kit) = (Cast::new(&corpus)?, Kit::new(&corpus));
    let rooms: Vec<Room> = read("rooms.ron")?;
    check_names("room", &options.room, rooms.iter().map(|it| &it.name))?;
    check_names("character", &options.character, cast.names())?;
    let story = our_file("examples/audition/talks.yarn");
    let folders = [&*cast.file("Knight"), &*kit.file("wall")];
    let studio = &mut Studio::new(options.size, &story, &folders)?;
    fs::create_dir_all(&options.out).map_err(|error| cannot_write(&options.out, error))?;
    let readable = Camera3d {
        depth_texture_usages: (TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC).into(),
        ..default()
    };
    let mut camera = studio.app.world_mut().entity_mut(studio.camera);
    camera.insert((readable, Msaa::Off, Fxaa::default()));

    controls::run(studio, &rooms, &mut kit, &mut cast, &options.out)?;
    let crews = match options.no_baseline || options.quick {
        true => &[Crew::Greenroom][..],
        false => &[Crew::Greenroom, Crew::Baseline],
    };
    let (mut figures, mut reasons) = (Figures::default(), String::new());
    for room in rooms.iter().filter(|it| !options.scenes(it).is_empty()) {
        let set = room.build(studio, &mut kit)?;
        for &crew in crews {
            let (began, mut tiles) = (Instant::now(), Vec::new());
            let mut credits = BTreeSet::new();
            for (number, scene) in options.scenes(room) {
                let takes = scene.film(studio, &mut cast, crew)?;
                credits.extend(scene.cast.iter().map(|name| cast.credit(name)));
                for (line, take) in (1..).zip(takes) {
                    let id = format!("{}{}-{number}.{line}", crew.prefix(), room.name);
                    let (caption, fault) = (take.caption, take.verdict.complaint());
                    let failure = fault.as_ref().map(|it| format!(" FAILS: {it}"));
                    let failure = failure.unwrap_or_default();
                    reasons += &format!("{id} {caption}{failure}\n{}\n", take.reasons);
                    figures.count(crew, &room.name, take.verdict);
                    if options.pictures {
                        take.picture.save(&options.out.join(format!("{id}.png")))?;
                    }
                    tiles.push(Tile {
                        picture: take.picture,
                        caption: format!("{number}.{line} {caption}"),
                        fault,
                    });
                }
            }
            let credits = format!("{}; {}", Vec::from_iter(credits).join("; "), Kit::CREDIT);
            save_sheets(studio, options, crew, room, &credits, tiles)?;
            eprintln!("{}, {crew:?}: {:.0?}", room.name, began.elapsed());
        }
        set.remove(studio);
    }
    for (name, text) in [("figures.md", figures.table()), ("reasons.txt", reasons)] {
        let path = options.out.join(name);
        fs::write(&path, text).map_err(|error| cannot_write(&path, error))?;
    }
    println!("{}", figures.table());
    figures.check()
}

fn save_sheets(
    studio: &mut Studio,
    options: &Options,
    crew: Crew,
    room: &Room,
    credits: &str,
    mut tiles: Vec<Tile>,
) -> Result {
    for number in 1..=tiles.len().div_ceil(sheet::FULL) {
        let sheet = Sheet {
            title: format!("{crew:?}: {}, sheet {number}", room.name),
            notes: credits.into(),
            columns: 4,
            tiles: tiles.drain(..tiles.len().min(sheet::FULL)).collect(),
        };
        let name = format!("{}{}-sheet-{number}.png", crew.prefix(), room.name);
        sheet.save(studio, &options.out.join(name))?;
    }
    Ok(())
}

fn check_names<'a>(
    kind: &str,
    wanted: &[String],
    known: impl Iterator<Item = &'a String>,
) -> Result {
    let known = Vec::from_iter(known.map(String::as_str));
    let is_known = |name: &str| known.iter().any(|it| it.eq_ignore_ascii_case(name));
    match wanted.iter().find(|name| !is_known(name)) {
        Some(name) => Err(format!(
            "no {kind} is named `{name}`\n  there are {}",
            known.join(", ")
        )),
        None => Ok(()),
    }
}

/// Reads one of the test's data files.
fn read<T: DeserializeOwned>(name: &str) -> Result<T> {
    let path = our_file("examples/audition/screen_test").join(name);
    let text = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    ron::from_str(&text).map_err(|error| format!("{}:{error}", path.display()))
}
