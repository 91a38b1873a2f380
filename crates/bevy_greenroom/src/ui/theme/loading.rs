//! Reading a theme and those that it extends, and making it the `DialogueTheme`.

use super::{
    DialogueTheme, LoadTheme,
    file::{File, Files},
    source::{NamedFile, Source},
};
use bevy::{
    asset::{AssetLoader, AssetPath, LoadContext, io::Reader},
    prelude::*,
};
use greenroom_story::{Diagnostic, decode_source};
use std::io;

/// It also ends a circle.
const LONGEST_CHAIN: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ThemeInUse>()
        .init_asset::<ThemeAsset>()
        .register_asset_loader(ThemeLoader)
        .add_observer(
            |load: On<LoadTheme>, server: Res<AssetServer>, mut used: ResMut<ThemeInUse>| {
                used.0 = Some(server.load(load.path.clone()));
            },
        );
}

#[derive(Asset, TypePath, Default)]
pub(in crate::ui) struct ThemeAsset {
    theme: DialogueTheme,
    named: Vec<NamedFile>,
    /// The theme is usable despite these.
    faults: Vec<Diagnostic>,
}

#[derive(TypePath)]
struct ThemeLoader;

impl AssetLoader for ThemeLoader {
    type Asset = ThemeAsset;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<ThemeAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let asset = read(context, bytes).await;
        let asset = asset.map_err(|error| io::Error::other(format!("\n{error}")))?;
        let path = context.path();
        for (name, ratio) in asset.theme.contrast_faults() {
            warn!("{path}: `{name}` gives text a contrast of {ratio:.1}:1; give it 4.5:1 or more");
        }
        Ok(asset)
    }

    fn extensions(&self) -> &[&str] {
        &["theme.ron"]
    }
}

fn parse(path: AssetPath<'static>, bytes: Vec<u8>) -> Result<(Source, File), Diagnostic> {
    let text = decode_source(&path.to_string(), bytes)?.into();
    let source = Source { path, text };
    File::parse(&source).map(|file| (source, file))
}

async fn read(context: &mut LoadContext<'_>, bytes: Vec<u8>) -> Result<ThemeAsset, Diagnostic> {
    let mut chain = vec![parse(context.path().clone_owned(), bytes)?];
    while let Some((source, file)) = chain.last()
        && let Some(base) = &file.extends
    {
        if chain.len() == LONGEST_CHAIN {
            let message =
                format!("themes extend each other in a circle, or over {LONGEST_CHAIN} deep");
            return Err(source.error(&format!("{base:?}"), message, "remove one `extends`"));
        }
        let path = source.resolve(base)?;
        let bytes = context.read_asset_bytes(path.clone()).await;
        let bytes = bytes.map_err(|why| source.unreadable(base, why))?;
        chain.push(parse(path, bytes)?);
    }
    let mut asset = ThemeAsset::default();
    for (source, file) in chain.into_iter().rev() {
        // A game may play these itself, so they are not loaded as assets.
        for clip in file.sounds.values() {
            if let Err(why) = context.read_asset_bytes(source.resolve(&clip.file)?).await {
                asset.faults.push(source.unreadable(&clip.file, why));
            }
        }
        let files = Files {
            source: &source,
            context: &mut *context,
            named: &mut asset.named,
        };
        file.apply(&mut asset.theme, files)?;
    }
    Ok(asset)
}

#[derive(Resource, Default)]
pub(in crate::ui) struct ThemeInUse(Option<Handle<ThemeAsset>>);

#[derive(Default)]
pub(in crate::ui) struct Unchecked(Vec<NamedFile>);

pub(in crate::ui) fn adopt_loaded(
    mut events: MessageReader<AssetEvent<ThemeAsset>>,
    (used, assets): (Res<ThemeInUse>, Res<Assets<ThemeAsset>>),
    (server, images): (Res<AssetServer>, Option<Res<Assets<Image>>>),
    mut theme: ResMut<DialogueTheme>,
    mut unchecked: Local<Unchecked>,
) {
    let is_read = |event: &&AssetEvent<ThemeAsset>| {
        let mut ours = used.0.iter();
        ours.any(|it| event.is_added(it) || event.is_modified(it))
    };
    let is_new = events.read().filter(is_read).count() > 0 || used.is_changed();
    if let Some(asset) = used.0.as_ref().and_then(|it| assets.get(it))
        && is_new
    {
        *theme = asset.theme.clone();
        unchecked.0.clone_from(&asset.named);
        asset.faults.iter().for_each(report);
    }
    unchecked.0.retain(|file| {
        let verdict = file.verdict(&server, images.as_deref());
        if let Some(Err(fault)) = &verdict {
            report(fault);
        }
        verdict.is_none()
    });
}

fn report(fault: &Diagnostic) {
    let (file, line, column) = (fault.file(), fault.line(), fault.column());
    let (message, remedy) = (fault.message(), fault.remedy().unwrap_or_default());
    error!("{file}:{line}:{column}: {message}; {remedy}");
}
