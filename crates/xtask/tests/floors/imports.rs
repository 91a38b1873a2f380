//! Which file of a crate names which, read from its source.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeMap;
use syn::{ItemMod, ItemUse, Macro, UseTree, Visibility, visit::Visit};

/// A module's path below the crate's root, or that of an item in it.
pub type Path = Vec<String>;

/// One name that a file takes from elsewhere in the crate.
pub struct Import {
    pub from: Path,
    /// The file that defines it, past any re-exports.
    pub to: Path,
    pub name: String,
    pub is_through_root: bool,
}

#[derive(Default)]
struct File {
    /// The module that is being read, which is deeper than the file's inside a `mod { }`.
    here: Path,
    paths: Vec<Path>,
    /// What each name that is brought in by `use` stands for.
    aliases: BTreeMap<String, Path>,
}

/// Every import in these sources, which are keyed by module. The root's is the empty path.
pub fn read(sources: &BTreeMap<Path, String>) -> Vec<Import> {
    let parse = |(module, text): (&Path, &String)| {
        let mut file = File {
            here: module.clone(),
            ..File::default()
        };
        file.visit_file(&syn::parse_file(text).expect("the source is Rust"));
        (module.clone(), file)
    };
    let files = BTreeMap::from_iter(sources.iter().map(parse));
    let mut imports = Vec::new();
    for (from, file) in &files {
        for path in &file.paths {
            let (first, rest) = split(&files, path);
            // Any other path that starts here is to a local item or another crate.
            if first != from.as_slice() {
                imports.push(Import {
                    from: from.clone(),
                    to: defining_file(&files, path),
                    name: path.join("::"),
                    is_through_root: first.is_empty() && rest.first().is_none_or(|n| n != "sealed"),
                });
            }
        }
    }
    imports
}

/// The longest start of `path` that is a file, and the rest.
fn split<'a>(files: &BTreeMap<Path, File>, path: &'a [String]) -> (&'a [String], &'a [String]) {
    let length = (0..=path.len()).rfind(|&length| files.contains_key(&path[..length]));
    path.split_at(length.unwrap_or(0))
}

fn defining_file(files: &BTreeMap<Path, File>, path: &[String]) -> Path {
    let (file, rest) = split(files, path);
    match rest.first().and_then(|name| files[file].aliases.get(name)) {
        Some(target) if split(files, target).0 != file => {
            defining_file(files, &[target, &rest[1..]].concat())
        }
        _ => file.to_vec(),
    }
}

impl File {
    /// Notes a path as it is written, and gives it from the crate's root.
    fn note(&mut self, written: &[String]) -> Path {
        let alias = written.first().and_then(|first| self.aliases.get(first));
        let mut path = alias.unwrap_or(&self.here).clone();
        for segment in &written[usize::from(alias.is_some())..] {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                _ => path.push(segment.clone()),
            }
        }
        self.paths.push(path.clone());
        path
    }

    fn note_tree(&mut self, before: &[String], tree: &UseTree) {
        let with = |last: &syn::Ident| [before, &[last.to_string()]].concat();
        match tree {
            UseTree::Path(next) => self.note_tree(&with(&next.ident), &next.tree),
            UseTree::Group(all) => all.items.iter().for_each(|it| self.note_tree(before, it)),
            UseTree::Glob(_) => drop(self.note(before)),
            UseTree::Name(name) => {
                let path = self.note(&with(&name.ident));
                self.aliases.extend(path.last().cloned().zip(Some(path)));
            }
            UseTree::Rename(renamed) => {
                let path = self.note(&with(&renamed.ident));
                self.aliases.insert(renamed.rename.to_string(), path);
            }
        }
    }

    /// A macro's input is not parsed, so any names joined by `::` in it count as a path.
    fn note_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Path::new(), 0);
        for token in tokens.into_iter().map(Some).chain([None]) {
            match token {
                Some(TokenTree::Punct(mark)) if mark.as_char() == ':' => colons += 1,
                Some(TokenTree::Ident(name)) if colons == 2 => {
                    path.push(name.to_string());
                    colons = 0;
                }
                other => {
                    if path.len() > 1 {
                        self.note(&path);
                    }
                    (path, colons) = (Path::new(), 0);
                    match other {
                        Some(TokenTree::Ident(name)) => path.push(name.to_string()),
                        Some(TokenTree::Group(group)) => self.note_tokens(group.stream()),
                        _ => {}
                    }
                }
            }
        }
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.here.push(item.ident.to_string());
        syn::visit::visit_item_mod(self, item);
        self.here.pop();
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let segments = path.segments.iter().map(|it| it.ident.to_string());
            self.note(&Path::from_iter(segments));
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.note_tokens(call.tokens.clone());
    }

    /// `pub(in path)` takes nothing from that path.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
