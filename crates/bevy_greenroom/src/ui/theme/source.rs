//! A theme file's text, the files that it names, and errors that point at where it names them.

use super::skin::Picture;
use bevy::{
    asset::{AssetPath, LoadContext, LoadState, UntypedAssetId},
    prelude::*,
};
use greenroom_story::Diagnostic;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Source {
    pub path: AssetPath<'static>,
    pub text: Arc<str>,
}

impl Source {
    /// An error at the first place where `words` are written, outside comments.
    pub fn error(&self, words: &str, message: String, remedy: &str) -> Diagnostic {
        let is_code = |&at: &usize| {
            let line = self.text[..at].rsplit('\n').next().unwrap_or_default();
            !line.trim_start().starts_with("//")
        };
        let mut places = self.text.match_indices(words).map(|(at, _)| at);
        let span = places.find(is_code).map_or(0..0, |at| at..at + words.len());
        let error = Diagnostic::error("theme", message).with_remedy(remedy);
        error.at(self.path.to_string(), &self.text, span)
    }

    pub fn unreadable(&self, written: &str, why: impl std::fmt::Display) -> Diagnostic {
        let message = format!("`{written}` did not load: {why}");
        let remedy = "give the file's path from this theme's folder";
        self.error(&format!("{written:?}"), message, remedy)
    }

    pub fn resolve(&self, written: &str) -> Result<AssetPath<'static>, Diagnostic> {
        let resolved = self.path.resolve_embed_str(&written.replace('\\', "/"));
        resolved.map_err(|why| self.unreadable(written, why))
    }

    pub fn load<A: Asset>(
        &self,
        context: &mut LoadContext,
        named: &mut Vec<NamedFile>,
        written: &str,
    ) -> Result<Handle<A>, Diagnostic> {
        let handle = context.load::<A>(self.resolve(written)?);
        named.push(NamedFile {
            id: handle.id().untyped(),
            source: self.clone(),
            written: written.to_owned(),
            picture: None,
        });
        Ok(handle)
    }
}

/// A font or a picture. It loads after the theme, so its faults are found later.
#[derive(Clone)]
pub(super) struct NamedFile {
    id: UntypedAssetId,
    source: Source,
    written: String,
    /// How it is sliced, if it is a part's.
    pub picture: Option<Picture>,
}

impl NamedFile {
    /// What is wrong with it, once it has finished loading.
    pub fn verdict(
        &self,
        server: &AssetServer,
        images: Option<&Assets<Image>>,
    ) -> Option<Result<(), Diagnostic>> {
        match server.load_state(self.id) {
            LoadState::Loading => None,
            LoadState::Failed(why) => Some(Err(self.source.unreadable(&self.written, why))),
            LoadState::Loaded | LoadState::NotLoaded => Some(self.check_slice(images)),
        }
    }

    fn check_slice(&self, images: Option<&Assets<Image>>) -> Result<(), Diagnostic> {
        let size = |picture: &Picture| Some(images?.get(&picture.image)?.size_f32());
        match self.picture.as_ref().and_then(|it| Some((it, size(it)?))) {
            Some((picture, size)) if !picture.fits(size) => Err(self.source.error(
                &format!("{:?}", self.written),
                format!(
                    "`slice` leaves no middle in {} by {} pixels",
                    size.x, size.y
                ),
                "make opposite sides of `slice` add up to less than the picture's size",
            )),
            _ => Ok(()),
        }
    }
}
