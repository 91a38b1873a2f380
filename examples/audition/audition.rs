//! The audition: a user's own models, set and story.

mod casting;
mod fitting;
mod standing_room;

use crate::{
    Result, cannot_write,
    model::{self, Model},
    our_file,
    picture::Picture,
    sheet::{self, Sheet, Tile},
    stills,
    studio::Studio,
    talk::{self, Talk},
};
use bevy::prelude::*;
use bevy_greenroom::{Expressive, Measurements, prelude::*};
use fitting::Fitted;
use std::{collections::HashSet, fs, ops::Range, path::PathBuf};

/// The lines of the director's reasons that fit under a picture.
const CAPTION_LINES: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    /// The characters, as .glb or .gltf files. The first is the player. Without any, two villagers
    #[arg(value_name = "MODEL")]
    models: Vec<PathBuf>,
    /// A level to film in, as a .glb or .gltf file
    #[arg(long, value_name = "LEVEL")]
    set: Option<PathBuf>,
    /// A story: Yarn, Ink, Twine, articy, a flow, a .story.ron file or a pack
    #[arg(long, value_name = "FILE")]
    story: Option<PathBuf>,
    /// The story's talk to play
    #[arg(long, value_name = "NAME", requires = "story")]
    talk: Option<String>,
    /// The models' scales, in order. One number is for them all
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = parse_scale)]
    scale: Vec<f32>,
    /// The level's scale
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_scale)]
    set_scale: f32,
    /// The point of the floor that they stand around, in metres
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    at: Option<Vec3>,
    /// The size of the game's window
    #[arg(long, value_name = "WxH", default_value = "960x540", value_parser = stills::parse_size)]
    size: UVec2,
    /// Leave out `Expressive`, to compare
    #[arg(long)]
    no_acting: bool,
    /// Also save this many pictures for each second of the talk, in a folder named frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=60))]
    frames: Option<u8>,
    /// Where to write audition.png and audition.txt
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
}

fn parse_scale(text: &str) -> Result<f32> {
    let scale = text.parse().ok().filter(|n| (1e-6..=1e6).contains(n));
    scale.ok_or("give a number above 0, such as 0.01 for a model in centimetres".into())
}

fn parse_point(text: &str) -> Result<Vec3> {
    let numbers = text
        .split(',')
        .map(|n| n.trim().parse().unwrap_or(f32::NAN));
    let point = <[f32; 3]>::try_from(Vec::from_iter(numbers)).map(Vec3::from);
    let point = point.ok().filter(|point| point.is_finite());
    point.ok_or("give three numbers with Y up, such as 2,0,-3.5".into())
}

pub fn run(options: &Options) -> Result {
    let files = match options.models.is_empty() {
        true => ["player", "baker"]
            .map(|name| our_file(&format!("assets/models/{name}.glb")))
            .into(),
        false => options.models.clone(),
    };
    let scales = match options.scale[..] {
        [] => vec![None; files.len()],
        [scale] => vec![Some(scale); files.len()],
        ref all if all.len() == files.len() => all.iter().copied().map(Some).collect(),
        _ => return Err("--scale takes one number for each model, or one for them all".into()),
    };
    let story = options.story.clone();
    let story = story.unwrap_or_else(|| our_file("examples/audition/talks.yarn"));
    let others = Vec::from_iter(files.iter().chain(&options.set).map(PathBuf::as_path));
    let studio = &mut Studio::new(options.size, &story, &others)?;
    fs::create_dir_all(&options.out).map_err(|error| cannot_write(&options.out, error))?;

    let models = files.iter().zip(scales);
    let models = models.map(|(file, scale)| Fitted::load(studio, file, scale));
    let models = models.collect::<Result<Vec<_>>>()?;
    let (talk, player) = match options.story {
        Some(_) => (
            casting::choose_talk(studio.world(), options.talk.as_deref())?,
            "Player",
        ),
        None => (casting::our_talk(models.len()).into(), "Ash"),
    };
    let mut notes = Vec::new();
    let roles = casting::cast(studio.world(), &talk, player, &models, &mut notes);
    let places = casting::places(&roles);
    let stage = build_set(studio, options, &places, &mut notes)?;

    let mut actors = Vec::new();
    for (role, &place) in roles.iter().zip(&places) {
        let pose = Transform::from_translation(place).with_rotation(model::turn(Vec3::Z, -place));
        actors.push(role.model.spawn(studio, &role.name, stage * pose));
    }
    for &actor in actors.iter().filter(|_| options.no_acting) {
        studio.world_mut().entity_mut(actor).remove::<Expressive>();
    }
    studio.world_mut().entity_mut(actors[0]).insert(PlayerActor);
    model::wait_for_all(studio)?;
    studio.run_for(1.5);
    for (role, &actor) in roles.iter().zip(&actors) {
        notes.push(format!("{}: {}", role.name, role.model.account));
        notes.push(match studio.world().get::<Measurements>(actor) {
            Some(found) => format!("    Measured, in the file's units: {found}"),
            None => "    No head was found, so it is filmed as an adult who faces -Z.".into(),
        });
    }

    let (tiles, reasons) = film(studio, options, (&talk, actors[1]), &mut notes)?;
    let notes = notes.join("\n");
    let [png, txt] = ["audition.png", "audition.txt"].map(|name| options.out.join(name));
    fs::write(&txt, format!("{notes}\n\n{reasons}")).map_err(|error| cannot_write(&txt, error))?;
    println!("{notes}");
    let sheet = Sheet {
        title: format!("Greenroom audition: {talk}"),
        notes,
        columns: if options.size.x > options.size.y {
            3
        } else {
            6
        },
        tiles,
    };
    sheet.save(studio, &png)?;
    let [png, txt] = [png.display(), txt.display()];
    println!("\nThe pictures are in {png}, and every reason is in {txt}.");
    Ok(())
}

/// Spawns the scenery, the light and a stage with room for `places`. Gives the stage's pose.
fn build_set(
    studio: &mut Studio,
    options: &Options,
    places: &[Vec3],
    notes: &mut Vec<String>,
) -> Result<Transform> {
    let sun = studio.light_plainly();
    let mut stage = Transform::from_translation(options.at.unwrap_or_default());
    if let Some(file) = &options.set {
        let set = Model::load(studio, file)?;
        let pose = Transform::from_scale(Vec3::splat(options.set_scale));
        let root = set.spawn(studio.world_mut(), pose);
        model::wait_for_all(studio)?;
        if options.at.is_none() {
            stage = standing_room::find(studio.world_mut(), root, places)
                .map_err(|why| format!("{} {why}", file.display()))?;
        }
        let Vec3 { x, y, z } = stage.translation;
        notes.push(format!(
            "They stand around {x:.2},{y:.2},{z:.2} in {}; --at moves them.",
            file.display()
        ));
    } else {
        studio.spawn_ground(stage.translation.y);
        // A level's ceiling would shade everyone, but on open ground they would seem to float.
        if let Some(mut sun) = studio.world_mut().get_mut::<DirectionalLight>(sun) {
            sun.shadow_maps_enabled = true;
        }
    }
    let world = studio.world_mut();
    world.spawn((Name::new("Stage"), Stage::default(), stage));
    let behind_player = places[0] * 2.5 + vec3(0.0, 2.0, 1.5);
    studio.aim(stage * behind_player, stage * Vec3::Y);
    Ok(stage)
}

/// Takes a picture of each line and menu. Also gives all of the director's reasons.
fn film(
    studio: &mut Studio,
    options: &Options,
    (name, partner): (&str, Entity),
    notes: &mut Vec<String>,
) -> Result<(Vec<Tile>, String)> {
    let (mut tiles, mut all_reasons) = (Vec::new(), String::new());
    let mut taken = HashSet::new();
    let mut actors = studio.world_mut().query::<(Entity, &Actor)>();
    let names = actors.iter(studio.world());
    let names = std::collections::HashMap::<_, _>::from_iter(
        names.map(|(entity, actor)| (entity, actor.name.clone())),
    );
    let mut talk = Talk::start(studio, StartConversation::new(name).with_actor(partner));
    let stop = loop {
        let beat = match talk.next(studio) {
            Ok(Some(beat)) => beat,
            Ok(None) => break None,
            Err(why) => break Some(why),
        };
        let option = beat.option.as_ref().map(|(_, line)| line);
        if option.is_some_and(|option| !taken.insert(option.id().clone())) {
            break Some("the first options lead back to the same menu".into());
        } else if tiles.len() == sheet::FULL {
            break Some("the sheet is full".into());
        }
        // The picture is taken in mid-speech, before any reaction to it.
        let (number, midway) = (tiles.len() + 1, (0.6 * beat.seconds()).min(2.5));
        play(studio, options, number, 0.0..midway)?;
        let name = |actor| names.get(&actor).cloned().unwrap_or_default();
        let reasons = talk.reasons(studio.world_mut(), name);
        let who = beat.line.as_ref().and_then(SpokenLine::speaker_name);
        let who = option.map_or(who.unwrap_or("Narration"), |_| "Menu");
        let heading = format!("{number}. {who}");
        let reasons = match reasons.is_empty() {
            true => "no cut",
            false => &reasons,
        };
        all_reasons += &format!("{heading}\n{reasons}\n");
        let reasons = Vec::from_iter(reasons.lines().take(CAPTION_LINES)).join("\n");
        let shot = talk::staging(studio.world_mut()).and_then(Staging::shot);
        tiles.push(Tile {
            fault: shot.is_none().then(|| "not staged".into()),
            picture: Picture::draw(studio, studio.camera)?,
            caption: format!("{heading}. {reasons}"),
        });
        play(studio, options, number, midway..beat.seconds())?;
        let later = talk.reasons(studio.world_mut(), name);
        all_reasons.extend(later.lines().chain([""]).flat_map(|it| [it, "\n"]));
    };
    if tiles.is_empty() {
        let empty = format!("the talk `{name}` has no lines\n  choose another with --talk");
        return Err(stop.unwrap_or(empty));
    }
    notes.extend(stop.map(|why| format!("Stopped early: {why}.")));
    Ok((tiles, all_reasons))
}

/// Plays some seconds of the line with this number, and saves their frames if those were asked for.
fn play(studio: &mut Studio, options: &Options, line: usize, seconds: Range<f32>) -> Result {
    let Some(rate) = options.frames.map(f32::from) else {
        studio.run_for(seconds.end - seconds.start);
        return Ok(());
    };
    let folder = options.out.join("frames");
    fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, error))?;
    for frame in (seconds.start * rate).ceil() as u32..(seconds.end * rate).ceil() as u32 {
        studio.step(1.0 / rate);
        let picture = Picture::draw(studio, studio.camera)?;
        picture.save(&folder.join(format!("{line:02}-{frame:03}.png")))?;
    }
    Ok(())
}
