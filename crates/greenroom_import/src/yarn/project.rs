//! `.yarnproject`: which scripts, definitions and translations make up a story.

mod engine;
mod glob;
mod legacy;

use greenroom_story::{Diagnostic, Locale};
use serde_json::Value as Json;

use self::glob::Glob;
use super::json::{self, member};
use crate::SourceFile;
use crate::loader::{Need, Planner, paths};

const VERSIONS: std::ops::RangeInclusive<u64> = 2..=4;

pub(crate) fn plan_project(planner: &mut Planner, file: &SourceFile) -> Result<(), Diagnostic> {
    if legacy::is_script(file) {
        legacy::plan(planner, file);
        return Ok(());
    }
    let project = Project {
        file,
        root: json::read(file)?,
    };
    project.check_version()?;
    let base = member(&project.root, "baseLanguage").and_then(Json::as_str);
    if let Some(tag) = base.map(str::trim).filter(|tag| !tag.is_empty()) {
        planner.offer_base_locale(project.locale(tag)?);
    }
    project.plan_scripts(planner)?;
    for pattern in project
        .patterns(planner, "definitions")?
        .unwrap_or_default()
    {
        for path in pattern.expand(planner, file) {
            planner.definitions(&path, Need::wanted_by(file, &pattern.typed));
        }
    }
    project.plan_translations(planner)
}

struct Project<'a> {
    file: &'a SourceFile,
    root: Json,
}

impl Project<'_> {
    fn error(&self, near: &str, message: String, remedy: &str) -> Diagnostic {
        self.file
            .place(Diagnostic::error("project", message), near)
            .with_remedy(remedy)
    }

    fn check_version(&self) -> Result<(), Diagnostic> {
        let key = "projectFileVersion";
        match member(&self.root, key).and_then(Json::as_u64) {
            Some(version) if VERSIONS.contains(&version) => Ok(()),
            Some(version) => Err(self.error(
                key,
                format!("this project is version {version}"),
                "Greenroom reads versions 2 to 4",
            )),
            None => Err(self.error(
                key,
                format!("this project has no number for `{key}`"),
                "add `\"projectFileVersion\": 3`",
            )),
        }
    }

    fn locale(&self, tag: &str) -> Result<Locale, Diagnostic> {
        let remedy = "write one such as `en`, `pt-BR` or `zh-Hant`";
        tag.parse()
            .map_err(|_| self.error(tag, format!("`{tag}` is not a language tag"), remedy))
    }

    /// One pattern, or a list of them.
    fn patterns(&self, planner: &mut Planner, key: &str) -> Result<Option<Vec<Glob>>, Diagnostic> {
        let Some(value) = member(&self.root, key) else {
            return Ok(None);
        };
        let listed = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        let globs = listed
            .iter()
            .filter(|each| each.as_str() != Some(""))
            .map(|each| match each.as_str() {
                Some(typed) => self.glob(planner, typed),
                None => Err(self.error(
                    key,
                    format!("`{key}` holds something that is no path"),
                    "write a list of paths between quotes",
                )),
            });
        globs.collect::<Result<_, _>>().map(Some)
    }

    fn glob(&self, planner: &mut Planner, typed: &str) -> Result<Glob, Diagnostic> {
        Glob::new(planner, &self.file.path, typed).ok_or_else(|| {
            self.error(
                typed,
                format!("`{typed}` is no pattern that can be matched"),
                "use `*`, `?` and `**/`, and fewer of them",
            )
        })
    }

    fn plan_scripts(&self, planner: &mut Planner) -> Result<(), Diagnostic> {
        let excluded = self.patterns(planner, "excludeFiles")?.unwrap_or_default();
        let patterns = match self.patterns(planner, "sourceFiles")? {
            Some(patterns) => patterns,
            None => vec![self.glob(planner, "**/*.yarn")?],
        };
        for pattern in patterns {
            // `Dialogue/*` means the scripts there, and not their engine's `.meta` files.
            let is_script =
                |path: &str| !pattern.typed.ends_with('*') || paths::has_extension(path, ".yarn");
            for path in pattern.expand(planner, self.file) {
                if is_script(&path) && !excluded.iter().any(|each| each.covers(&path)) {
                    planner.script(&path, Need::wanted_by(self.file, &pattern.typed));
                }
            }
        }
        Ok(())
    }

    fn plan_translations(&self, planner: &mut Planner) -> Result<(), Diagnostic> {
        let languages = member(&self.root, "localisation").or(member(&self.root, "localization"));
        for (tag, language) in languages.and_then(Json::as_object).into_iter().flatten() {
            if let Some(typed) = member(language, "strings")
                .and_then(Json::as_str)
                .filter(|typed| !typed.is_empty())
            {
                let locale = self.locale(tag)?;
                if planner.is_base_locale(&locale) {
                    continue;
                }
                if engine::is_asset_id(typed) {
                    let message = format!(
                        "`{locale}` is kept in an asset that only its engine can find, so it is not loaded"
                    );
                    let remedy = "export it as a strings CSV, and give that file's path here";
                    let warning = Diagnostic::warning("project", message).with_remedy(remedy);
                    planner.report(self.file.place(warning, typed));
                } else {
                    let path = engine::locate(planner, &self.file.path, typed);
                    planner.strings(locale, &path, Need::wanted_by(self.file, typed));
                }
            }
        }
        Ok(())
    }
}
