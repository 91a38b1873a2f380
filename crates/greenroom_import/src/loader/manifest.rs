//! `*.story.ron`: the list of everything that is loaded together.

use std::collections::BTreeMap;

use greenroom_story::{Diagnostic, Locale, read_ron};
use serde::Deserialize;

use super::plan::{Need, Planner};
use super::{SourceFile, paths};

const VERSION: u32 = 1;

/// Read first and alone, so that a newer file is refused as newer, whatever its fields are.
#[derive(Deserialize)]
#[serde(rename = "Story")]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Story", deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "version")]
    _version: u32,
    sources: Vec<String>,
    #[serde(default)]
    base_locale: Option<Locale>,
    #[serde(default)]
    locales: BTreeMap<Locale, Vec<String>>,
    #[serde(default)]
    fallbacks: BTreeMap<Locale, Vec<Locale>>,
    #[serde(default)]
    definitions: Vec<String>,
    #[serde(default)]
    schedules: Vec<String>,
    #[serde(default)]
    sequences: Vec<String>,
    #[serde(default)]
    seed: Option<u64>,
    #[serde(default)]
    allow: Vec<String>,
}

pub(super) fn plan_manifest(planner: &mut Planner, file: &SourceFile) -> Result<(), Diagnostic> {
    let Versioned { version } = read_ron(&file.path, &file.text)?;
    if version != VERSION {
        let remedy = if version > VERSION {
            "update Greenroom"
        } else {
            "write `version: 1`"
        };
        let message = format!(
            "this story file is version {version}, and this Greenroom reads version {VERSION}"
        );
        return Err(file
            .place(Diagnostic::error("version", message), "version")
            .with_remedy(remedy));
    }
    let manifest: Manifest = read_ron(&file.path, &file.text)?;
    let path = |typed| paths::beside(&file.path, typed);
    planner.plan.origins.story_file = Some(file.clone());
    planner.plan.seed = manifest.seed;
    planner.plan.allowed = manifest.allow;
    planner.plan.fallbacks.extend(manifest.fallbacks);
    if let Some(locale) = manifest.base_locale {
        planner.offer_base_locale(locale);
    }
    for typed in &manifest.sources {
        planner.source(&path(typed), Need::required_by(file, typed));
    }
    for (locale, files) in &manifest.locales {
        for typed in files {
            let need = Need::required_by(file, typed);
            if paths::has_extension(typed, ".csv") {
                planner.strings(locale.clone(), &path(typed), need);
            } else {
                planner.fluent(locale.clone(), &path(typed), need);
            }
        }
    }
    for typed in &manifest.definitions {
        planner.definitions(&path(typed), Need::required_by(file, typed));
    }
    for typed in &manifest.schedules {
        planner.schedule(&path(typed), Need::required_by(file, typed));
    }
    for typed in &manifest.sequences {
        planner.sequence(&path(typed), Need::required_by(file, typed));
    }
    Ok(())
}
